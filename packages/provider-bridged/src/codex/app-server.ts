import { errorMessage } from "@coffer/agent-registry";
import { tooOld } from "../conversation/version.ts";
import { type AgentProcess, type StartOptions, startProcess } from "../process/agent-process.ts";
import type { Program } from "../process/program.ts";
import { trackRequests, unsupported } from "../process/requests.ts";
import { handshake } from "../process/waiting.ts";
import { loginFingerprint } from "./login.ts";
import * as protocol from "./protocol.ts";

export const NAME = "Codex";

/** Earlier ones fail under the permission profile, decline MCP calls unasked, or cut instructions short. */
const OLDEST_VERSION = "0.177.4";

const METHOD_NOT_FOUND = -32601;

/** Until a thread is unloaded, it keeps its permissions, and no other server can resume it. */
const ARGS = ["-c", "thread_unload_delay_secs=0", "app-server"];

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
  readonly version: string | undefined;
  /** Codex's own directory. */
  readonly home: string;
  /** A server keeps the login that it started with, and fails every turn once that has been replaced. */
  hasOldLogin(): boolean;
  /** By thread id. A thread's messages are dropped while it has none. */
  readonly routes: Map<string, Route>;
  request(method: string, params: object): Promise<unknown>;
}

/** Starts a server and waits until it is ready. */
export async function startAppServer(
  program: Program,
  start: Pick<StartOptions, "pool" | "claimant"> & { signal: AbortSignal },
): Promise<AppServer> {
  // Each thread names its own directory. The server's must be one whose settings no agent can write.
  const process = await startProcess(program, { args: ARGS, cwd: "/", ...start });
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
      else if (method === "account/rateLimits/updated")
        for (const [thread, route] of routes) route.notified(method, params, thread);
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
  const hello = await handshake(process, request("initialize", HELLO), start.signal);
  const { userAgent, codexHome: home = "" } = protocol.initialized.safeParse(hello).data ?? {};
  const version = userAgent?.match(/\/(\d+\.\d+\.\d+)/)?.[1];
  const error = tooOld(NAME, version, OLDEST_VERSION, {
    en: `Run "npm install -g @openai/codex", or update it the way you installed it.`,
    zh: "请运行“npm install -g @openai/codex”，或按原来的安装方式更新。",
  });
  if (error) {
    await process.stop();
    throw error;
  }
  process.send({ method: "initialized" });
  const login = loginFingerprint(home);
  return { process, version, home, routes, request, hasOldLogin: () => loginFingerprint(home) !== login };
}
