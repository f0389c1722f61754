import { createHmac } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import type { Transport } from "../simulation/redelivery.ts";
import type { Parcel } from "./parcel.ts";
import { SIGNING_SECRET, type Workspace } from "./workspace.ts";

/** Events as signed JSON, and taps and slash commands as signed forms. One chat has one request open at a time. */
export class SignedRequests implements Transport<Parcel> {
  readonly #events = new EventEmitter();
  readonly ready: Promise<unknown> = once(this.#events, "url");
  readonly #workspace: Workspace;
  readonly #agent = new Agent({ keepAlive: true, timeout: 4000 });
  readonly #latest = new Map<string, Promise<unknown>>();
  #url = "";

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  setUrl(url: string): void {
    this.#url = url;
    this.#events.emit("url");
  }

  async attempt(parcel: Parcel, retry: number): Promise<boolean> {
    const answer = Promise.resolve(this.#latest.get(parcel.channel)).then(() => this.post(parcel, retry));
    this.#latest.set(parcel.channel, answer);
    return (await answer) !== undefined;
  }

  /** The body of a 2xx that came in time, or undefined. */
  async post({ type, payload }: Parcel, retry: number): Promise<string | undefined> {
    const json = JSON.stringify(payload);
    const form = type === "interactive" ? { payload: json } : (payload as Record<string, string>);
    const body = type === "events_api" ? json : new URLSearchParams(form).toString();
    const timestamp = Math.floor(Date.now() / 1000);
    const signature = createHmac("sha256", SIGNING_SECRET).update(`v0:${timestamp}:${body}`).digest("hex");
    const headers = {
      "content-type": type === "events_api" ? "application/json" : "application/x-www-form-urlencoded",
      "x-slack-request-timestamp": timestamp,
      "x-slack-signature": `v0=${signature}`,
      ...(retry > 0 && { "x-slack-retry-num": retry, "x-slack-retry-reason": "http_timeout" }),
    };
    const signal = AbortSignal.timeout(this.#workspace.settings.answerTimeoutMs);
    try {
      const call = request(this.#url, { method: "POST", agent: this.#agent, headers, signal }).end(body);
      const [response] = await once(
        call.on("error", () => {}),
        "response",
      );
      const answer = await text(response);
      return response.statusCode >= 200 && response.statusCode < 300 ? answer : undefined;
    } catch {
      return undefined;
    }
  }

  cutConnections(): void {
    this.#agent.destroy();
  }
}
