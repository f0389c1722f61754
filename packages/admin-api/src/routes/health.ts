import type { ChannelState } from "@coffer/channel-core";
import { watchMetrics } from "../metrics.ts";
import type { AdminApiOptions } from "../options.ts";
import { type Route, route } from "../route.ts";
import * as answers from "../schemas/answers.ts";
import { settleWithin } from "../settle-within.ts";

// A channel that is retrying has reported its failure too, and one platform's outage must not unready the rest.
const UNSETTLED: readonly ChannelState[] = ["starting", "stopped"];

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
        summary: "Whether the database answers and every channel has started; 503 if not",
        access: "probe",
        answer: answers.readiness,
      },
      async () => {
        const answered = (await settleWithin(() => database.ping().then(() => true))) ?? false;
        const channels = switchboard.health().every(({ state }) => !UNSETTLED.includes(state));
        const ready = answered && channels;
        return Response.json({ ready, database: answered, channels }, { status: ready ? 200 : 503 });
      },
    ),
    route({ method: "GET", path: "/metrics", summary: "Prometheus metrics", media: ["text/plain"] }, scrape),
  ];
}
