export { type AcpOptions, acp, acpPlugin } from "./acp.ts";
