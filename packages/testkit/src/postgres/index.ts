export { startTcpProxy, type TcpProxy } from "./tcp-proxy.ts";
export { hasTestPostgres, startTestPostgres, type TestPostgres } from "./test-postgres.ts";
