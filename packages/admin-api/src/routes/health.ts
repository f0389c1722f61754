import type { ChannelHealth, ChannelState } from "@coffer/channel-core";
import { WEB_CHAT_CHANNEL } from "../client/admin-client.ts";
import { watchMetrics } from "../metrics.ts";
import type { AdminApiOptions } from "../options.ts";
import { type Route, route } from "../route.ts";
import * as answers from "../schemas/answers.ts";
import { settleWithin } from "../settle-within.ts";

// `retrying` and `failed` are left out: one platform's outage must not mark the whole gateway as not ready.
const UNSETTLED: readonly ChannelState[] = ["starting", "stopped"];

/** False only if some bot's sends keep failing and no other bot works. A blocked chat fails no bot. */
function isSending(channels: readonly ChannelHealth[]): boolean {
  const bots = channels.filter(({ name }) => name !== WEB_CHAT_CHANNEL);
  return bots.some(({ state }) => state === "running") || !bots.some(({ failing }) => failing === "sends");
}

export function healthRoutes({ switchboard, database }: AdminApiOptions): Route[] {
  const scrape = watchMetrics(switchboard);
  return [
    route(
      {
        method: "GET",
        path: "/healthz",
        summary: "Whether the process is alive",
        access: "probe",
        answer: answers.done,
      },
      () => answers.DONE,
    ),
    route(
      {
        method: "GET",
        path: "/readyz",
        summary: "Whether the database works, every channel has started and messages get out; 503 if not",
        access: "probe",
        answer: answers.readiness,
      },
      async () => {
        const answered = (await settleWithin(() => database.ping().then(() => true))) ?? false;
        const health = switchboard.health();
        const checks = {
          // On a full disk the database still answers, and only its commits fail.
          database: answered && !health.some(({ failing }) => failing === "store"),
          channels: health.every(({ state }) => !UNSETTLED.includes(state)),
          sending: isSending(health),
        };
        const ready = Object.values(checks).every(Boolean);
        return Response.json({ ready, ...checks }, { status: ready ? 200 : 503 });
      },
    ),
    route({ method: "GET", path: "/metrics", summary: "Prometheus metrics", media: ["text/plain"] }, scrape),
  ];
}
