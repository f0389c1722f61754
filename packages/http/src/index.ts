export { type Deadline, startDeadline } from "./deadline.ts";
export type { HttpAnswer, HttpHeaders, HttpRequest, HttpStream } from "./exchange.ts";
export { HttpClient, type HttpClientOptions } from "./http-client.ts";
export { HttpError } from "./http-error.ts";
export { type ProxyOptions, proxyFor, proxySetting } from "./proxy.ts";
