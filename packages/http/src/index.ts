/**
 * The HTTP client that Coffer's adapters and providers share, with proxies, deadlines and size limits.
 *
 * @example
 * ```ts
 * import { HttpClient } from "@coffer/http";
 *
 * const http = new HttpClient({ environment: process.env });
 * const signal = AbortSignal.timeout(5000);
 * const { status } = await http.request({ url: "https://example.com/", signal });
 * await http.close();
 * ```
 *
 * @module
 */
export { type Deadline, startDeadline } from "./deadline.ts";
export type { HttpAnswer, HttpHeaders, HttpRequest, HttpStream } from "./exchange.ts";
export { HttpClient, type HttpClientOptions } from "./http-client.ts";
export { HttpError } from "./http-error.ts";
export { parseJson } from "./parse-json.ts";
export { type ProxyOptions, proxyFor, proxySetting } from "./proxy.ts";
