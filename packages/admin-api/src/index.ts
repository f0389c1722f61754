export { createAdminApi } from "./admin-api.ts";
export { WEB_CHAT_CHANNEL } from "./client/admin-client.ts";
export type { AdminApiOptions, AdminDatabase, AdminWebChat } from "./options.ts";
