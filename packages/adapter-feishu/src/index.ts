export { feishu } from "./feishu.ts";
export type { FeishuOptions } from "./options.ts";
export { feishuPlugin } from "./plugin.ts";
