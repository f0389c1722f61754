/**
 * A typed client of the admin API, for Node.js and browsers.
 *
 * @example
 * ```ts
 * import { createAdminClient } from "@coffer/admin-api/client";
 *
 * const client = createAdminClient({ url: "http://127.0.0.1:7420", token: process.env.COFFER_ADMIN_TOKEN });
 * console.log(await client.audit({ since: "yesterday" }));
 * ```
 *
 * @module
 */
export { type AdminClient, createAdminClient, type Download, WEB_CHAT_CHANNEL } from "./admin-client.ts";
export { AdminApiError, type AdminClientOptions, type Upload } from "./transport.ts";
export type * from "./types.ts";
