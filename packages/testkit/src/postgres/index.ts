export { startTcpProxy, type TcpProxy } from "./tcp-proxy.ts";
export { startTestPostgres, type TestPostgres } from "./test-postgres.ts";
