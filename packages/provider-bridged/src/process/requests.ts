import { CofferError } from "@coffer/agent-registry";
import type { AgentProcess } from "./agent-process.ts";

/** Pairs the requests sent to a process with its responses. */
export interface Requests {
  /** Sends the message made for a new id. Rejects if the request is refused, or the process ends first. */
  send(message: (id: string) => unknown): Promise<unknown>;
  resolve(id: string, result: unknown): void;
  /** `reason` is in the agent's own words. */
  refuse(id: string, reason: string): void;
}

export function trackRequests(process: AgentProcess): Requests {
  const open = new Map<string, { resolve(result: unknown): void; reject(error: Error): void }>();
  let count = 0;
  void process.ended.then((error) => {
    for (const request of open.values()) request.reject(error);
    open.clear();
  });
  const take = (id: string) => {
    const request = open.get(id);
    open.delete(id);
    return request;
  };
  return {
    async send(message) {
      if (!process.alive) throw await process.ended;
      const id = String(++count);
      process.send(message(id));
      return new Promise((resolve, reject) => open.set(id, { resolve, reject }));
    },
    resolve: (id, result) => take(id)?.resolve(result),
    refuse: (id, reason) => take(id)?.reject(new CofferError("AGENT_REFUSED", reason)),
  };
}

/** The answer to a request of the agent's that the bridge does not know. */
export function unsupported(kind: string): CofferError {
  return new CofferError("UNSUPPORTED_REQUEST", `Coffer cannot answer "${kind}" requests.`);
}
