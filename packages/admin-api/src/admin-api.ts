import { CofferError, checkKeys, redactor, silentLogger } from "@coffer/channel-core";
import { type Context, Hono } from "hono";
import { z } from "zod";
import { consoleFile } from "./console-files.ts";
import { errorResponse } from "./errors.ts";
import { Guard } from "./guard.ts";
import { describeRoutes } from "./openapi.ts";
import type { AdminApiOptions } from "./options.ts";
import { type Access, type Route, route } from "./route.ts";
import { auditRoutes } from "./routes/audit.ts";
import { automationRoutes } from "./routes/automation.ts";
import { backupRoutes } from "./routes/backup.ts";
import { changeRoutes } from "./routes/changes.ts";
import { channelRoutes } from "./routes/channels.ts";
import { chatRoutes } from "./routes/chat.ts";
import { eventRoutes } from "./routes/events.ts";
import { healthRoutes } from "./routes/health.ts";
import { historyRoutes } from "./routes/history.ts";
import { peopleRoutes } from "./routes/people.ts";
import { sessionRoutes } from "./routes/session.ts";
import { terminalRoutes } from "./routes/terminal.ts";

type Handler = (context: Context) => Promise<Response>;

const DEFAULT_HEADERS = Object.entries({
  "cache-control": "no-store",
  "content-security-policy": [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "font-src 'self'",
    "img-src 'self' blob:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join("; "),
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
});

/**
 * Makes the admin API. Serve its `fetch`, or mount it in another Hono app with `route`.
 *
 * ```ts
 * const api = createAdminApi({ switchboard, audit: store.audit, database: store, token });
 * serve({ fetch: api.fetch, hostname: "127.0.0.1", port: 7420 });
 * ```
 */
export function createAdminApi(options: AdminApiOptions): Hono {
  checkKeys(options, "createAdminApi's options", [
    "reload",
    "switchboard",
    "audit",
    "database",
    "token",
    "secrets",
    "webChat",
    "allowedHosts",
    "consoleFiles",
    "logger",
    "signal",
  ]);
  const logger = options.logger ?? silentLogger;
  const guard = new Guard(options.token, options.allowedHosts ?? []);
  const { token, secrets = [] } = options;
  const redact = (text: string): string =>
    redactor([token.trim(), ...(typeof secrets === "function" ? secrets() : secrets)])(text);
  const routes: Route[] = [
    ...healthRoutes(options),
    ...channelRoutes(options),
    ...peopleRoutes(options),
    ...automationRoutes(options),
    ...changeRoutes(options),
    ...historyRoutes(options),
    ...terminalRoutes(options),
    ...eventRoutes(options, guard),
    ...auditRoutes(options, logger),
    ...backupRoutes(options, logger),
    ...sessionRoutes(guard),
    ...chatRoutes(options, redact),
    route(
      { method: "GET", path: "/api/openapi.json", summary: "This description", answer: z.looseObject({}) },
      () => Response.json(describeRoutes(routes)),
    ),
  ];

  // Each route is wrapped by itself. Middleware would also catch the routes of an app that mounts this one.
  function guarded(access: Access, respond: Handler): Handler {
    return async (context) => {
      let response: Response;
      try {
        guard.check(context.req.raw, access);
        response = await respond(context);
      } catch (error) {
        response = errorResponse(error, logger, redact);
      }
      for (const [name, value] of DEFAULT_HEADERS) {
        if (!response.headers.has(name)) response.headers.set(name, value);
      }
      return response;
    };
  }

  function wrongMethod(path: string): Handler {
    return guarded("operator", async () => {
      const allow = routes.flatMap((other) => (other.path === path ? [other.method] : [])).join(", ");
      const error = new CofferError("METHOD_NOT_ALLOWED", `This route takes only ${allow}.`);
      const response = errorResponse(error, logger, redact);
      response.headers.set("allow", allow);
      return response;
    });
  }

  const notFound = async (): Promise<never> => {
    throw new CofferError("NOT_FOUND", "There is no such route. GET /api/openapi.json lists them.");
  };

  const app = new Hono();
  for (const { method, path, access = "operator", respond } of routes)
    app.on(method, path, guarded(access, respond));
  for (const path of new Set(routes.map((known) => known.path))) app.all(path, wrongMethod(path));
  app.all("/api/*", guarded("operator", notFound));
  const page = guarded("open", ({ req }) => consoleFile(options.consoleFiles, req.param("asset")));
  app.get("/", page);
  app.get("/assets/:asset", page);
  app.notFound(guarded("open", notFound));
  return app;
}
