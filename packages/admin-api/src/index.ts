export { createAdminApi } from "./admin-api.ts";
export type { AdminApiOptions } from "./options.ts";
