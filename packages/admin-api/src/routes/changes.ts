import { CofferError } from "@coffer/channel-core";
import type { AdminApiOptions } from "../options.ts";
import { type Route, route } from "../route.ts";
import { drain, drained, reloaded } from "../schemas/changes.ts";

/** If the gateway is not restarted this soon after a drain, it starts turns again. */
const RESTART_WITHIN_MS = 120_000;

export function changeRoutes({ switchboard, reload }: AdminApiOptions): Route[] {
  return [
    route(
      {
        method: "POST",
        path: "/api/reload",
        summary: "Apply the changed config, or change nothing",
        access: "token",
        answer: reloaded,
      },
      async () => {
        if (!reload)
          throw new CofferError(
            "NOT_RUNNING",
            "No gateway is running. The next one reads the config as it starts.",
          );
        const { changed, needsRestart } = await reload();
        return { changed: [...changed], needs_restart: [...needsRestart] };
      },
    ),
    route(
      {
        method: "POST",
        path: "/api/drain",
        summary: "Start no more turns, and wait for the running ones",
        access: "token",
        body: drain,
        answer: drained,
      },
      async ({ body, request }) => {
        const resume = new AbortController();
        const giveUp = (): void => resume.abort();
        request.signal.addEventListener("abort", giveUp);
        const timeoutMs = body.timeout_seconds * 1000;
        const running = await switchboard.drain(resume.signal, { timeoutMs });
        request.signal.removeEventListener("abort", giveUp);
        const holdMs = running > 0 ? 0 : RESTART_WITHIN_MS;
        setTimeout(giveUp, holdMs).unref();
        return { running, resumes_at: new Date(Date.now() + holdMs).toISOString() };
      },
    ),
  ];
}
