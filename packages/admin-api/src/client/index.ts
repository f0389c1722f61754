export { type AdminClient, createAdminClient, type Download, WEB_CHAT_CHANNEL } from "./admin-client.ts";
export { AdminApiError, type AdminClientOptions, type Upload } from "./transport.ts";
export type * from "./types.ts";
