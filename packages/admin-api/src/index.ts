/**
 * The HTTP API that the command line and the console use, as a `fetch` handler for any server.
 *
 * @example
 * ```ts
 * import { createAdminApi } from "@coffer/admin-api";
 * import { createSwitchboard } from "@coffer/channel-core";
 * import { embeddedStore } from "@coffer/state-store";
 * import { serve } from "@hono/node-server";
 *
 * const store = embeddedStore("data");
 * const switchboard = createSwitchboard({ store, agents: {}, channels: {} });
 * const api = createAdminApi({ switchboard, audit: store.audit, database: store, token: "a-long-secret" });
 * serve({ fetch: api.fetch, hostname: "127.0.0.1", port: 7420 });
 * ```
 *
 * @module
 */
export { createAdminApi } from "./admin-api.ts";
export type { AdminApiOptions } from "./options.ts";
