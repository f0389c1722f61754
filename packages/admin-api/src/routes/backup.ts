import { CofferError, type Logger } from "@coffer/channel-core";
import { download } from "../download.ts";
import type { AdminApiOptions } from "../options.ts";
import { type Route, route } from "../route.ts";
import * as answers from "../schemas/answers.ts";
import * as requests from "../schemas/requests.ts";

export function backupRoutes({ database }: AdminApiOptions, logger: Logger): Route[] {
  return [
    route(
      {
        method: "GET",
        path: "/api/backup",
        summary: "A consistent backup, streamed",
        access: "token",
        media: ["application/octet-stream"],
      },
      () => download(database.backup(), { "content-type": "application/octet-stream" }, logger),
    ),
    route(
      {
        method: "POST",
        path: "/api/restore",
        summary: "Restore a backup into an empty database",
        access: "token",
        upload: true,
        query: requests.restore,
        answer: answers.restored,
      },
      async ({ request, query }) => {
        if (!request.body)
          throw new CofferError("INVALID_REQUEST", "The request has no body. Send the backup as the body.");
        // Cancelling would close the connection before a refusal is sent.
        const backup = request.body.values({ preventCancel: true });
        const { rows, resumed } = await database.restore(backup, {
          resume: query.resume && query.resume === "true",
        });
        return { rows, resumed };
      },
    ),
  ];
}
