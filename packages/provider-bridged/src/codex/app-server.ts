import { errorMessage } from "@coffer/agent-registry";
import { type AgentProcess, type StartOptions, startProcess } from "../process/agent-process.ts";
import type { Program } from "../process/program.ts";
import { trackRequests, unsupported } from "../process/requests.ts";
import { handshake } from "../process/waiting.ts";
import * as protocol from "./protocol.ts";

export const NAME = "Codex";

const METHOD_NOT_FOUND = -32601;

const HELLO = {
  clientInfo: { name: "coffer", title: "Coffer", version: "1" },
  capabilities: {
    // Permission profiles and the ending of background commands need it.
    experimentalApi: true,
    requestAttestation: false,
    optOutNotificationMethods: [
      "item/agentMessage/delta",
      "item/commandExecution/outputDelta",
      "item/plan/delta",
      "item/reasoning/summaryTextDelta",
      "item/reasoning/textDelta",
      "turn/diff/updated",
    ],
  },
};

/** Whoever handles one thread's messages. */
export interface Route {
  notified(method: string, params: unknown, threadId: string): void;
  /** Answers one of the server's requests, or throws if it cannot. */
  answer?(method: string, params: unknown, withdrawn: AbortSignal): Promise<object>;
  noise?(): void;
  /** The server is gone. */
  ended?(error: Error): void;
}

/** A running `codex app-server`. */
export interface AppServer {
  readonly process: AgentProcess;
  /** By thread id. A thread's messages are dropped while it has none. */
  readonly routes: Map<string, Route>;
  request(method: string, params: object): Promise<unknown>;
}

/** Starts a server and waits until it is ready. */
export async function startAppServer(
  program: Program,
  { pool, signal }: Pick<StartOptions, "pool"> & { signal: AbortSignal },
): Promise<AppServer> {
  // Each thread names its own directory. The server's must be one whose settings no agent can write.
  const process = await startProcess(program, { args: ["app-server"], cwd: "/", pool, signal });
  const requests = trackRequests(process);
  const routes = new Map<string, Route>();
  const answering = new Map<string | number, AbortController>();

  async function answer(id: string | number, method: string, params: unknown, route?: Route): Promise<void> {
    const withdrawn = new AbortController();
    answering.set(id, withdrawn);
    const answered = route?.answer?.(method, params, withdrawn.signal) ?? Promise.reject(unsupported(method));
    const outcome = await answered.then(
      (result) => ({ result }),
      (error: unknown) => ({ error: { code: METHOD_NOT_FOUND, message: errorMessage(error) } }),
    );
    answering.delete(id);
    if (!withdrawn.signal.aborted) process.send({ id, ...outcome });
  }

  process.listen({
    message(message) {
      const { id, method, params, result, error } = protocol.envelope.parse(message);
      if (method === undefined) {
        return error ? requests.refuse(String(id), error.message) : requests.resolve(String(id), result);
      }
      const threadId = params?.threadId ?? "";
      if (id !== undefined) return void answer(id, method, params, routes.get(threadId));
      if (method === "serverRequest/resolved")
        answering.get(protocol.resolved.parse(params).requestId)?.abort();
      else routes.get(threadId)?.notified(method, params, threadId);
    },
    noise() {
      for (const route of routes.values()) route.noise?.();
    },
  });
  void process.ended.then((error) => {
    for (const withdrawn of answering.values()) withdrawn.abort();
    for (const route of routes.values()) route.ended?.(error);
  });

  const request: AppServer["request"] = (method, params) => requests.send((id) => ({ id, method, params }));
  await handshake(process, request("initialize", HELLO), signal);
  process.send({ method: "initialized" });
  return { process, routes, request };
}
