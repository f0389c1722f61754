import type {
  AgentCapabilities,
  AgentRequestMethod,
  AgentRequestParamsByMethod,
  AgentRequestResponsesByMethod,
  AnyMessage,
  RequestPermissionRequest,
  RequestPermissionResponse,
  SessionNotification,
  SessionUpdate,
  Stream,
} from "@agentclientprotocol/sdk";
import { CofferError, errorMessage } from "@coffer/agent-registry";
import type { AgentProcess } from "../process/agent-process.ts";
import { handshake } from "../process/waiting.ts";
import { type CloseSession, sessionCloser } from "./close-session.ts";
import type { Occupant } from "./sandbox/occupant.ts";
import type { OpenSession } from "./session-state.ts";

const AUTHENTICATION_REQUIRED = -32000;

/** Whoever takes what the agent says about one session. */
interface SessionListener {
  update(update: SessionUpdate): void;
  permission(request: RequestPermissionRequest, withdrawn: AbortSignal): Promise<RequestPermissionResponse>;
  noise(): void;
  /** The process is gone. */
  ended(error: Error): void;
}

/** An agent's process, past the protocol's handshake. It serves many sessions. */
export interface Connection {
  readonly name: string;
  readonly process: AgentProcess;
  readonly capabilities: AgentCapabilities;
  /** The ids of its ways to log in. */
  readonly authMethods: readonly string[];
  /** Whether the usage that it gives with an answer is the session's so far, and not that prompt's. */
  readonly countsBySession: boolean;
  /** The conversations that have a session here. */
  readonly occupants: Set<Occupant>;
  /** By id. A session stays open when its turn is stopped, since not every agent can load it again. */
  readonly sessions: Map<string, OpenSession>;
  /** By session id. What concerns any other session is dropped or refused. */
  readonly listeners: Map<string, SessionListener>;
  /** Rejects with `AGENT_REFUSED` when the agent answers with an error, and otherwise as the process ended. */
  request<Method extends AgentRequestMethod>(
    method: Method,
    params: AgentRequestParamsByMethod[Method],
  ): Promise<AgentRequestResponsesByMethod[Method]>;
  /** The same, for a call that the protocol does not have. */
  extension(method: string, params: object): Promise<unknown>;
  cancel(sessionId: string): void;
  readonly closeSession: CloseSession | undefined;
}

/** Waits until an agent that has just started is ready. */
export function connectTo(process: AgentProcess, name: string, signal: AbortSignal): Promise<Connection> {
  return handshake(process, connect(process, name), signal);
}

async function connect(process: AgentProcess, name: string): Promise<Connection> {
  const { client, PROTOCOL_VERSION } = await import("@agentclientprotocol/sdk");
  const listeners = new Map<string, SessionListener>();
  const link = client({ name: "coffer" })
    .onRequest(
      "session/request_permission",
      ({ params, signal }) =>
        listeners.get(params.sessionId)?.permission(params, signal) ?? { outcome: { outcome: "cancelled" } },
    )
    .connect(streamOf(process, listeners));
  void process.ended.then((error) => {
    for (const listener of listeners.values()) listener.ended(error);
    link.close(error);
  });

  const explain = async (error: unknown): Promise<never> => {
    throw process.alive ? refusal(name, error) : await process.ended;
  };
  const request: Connection["request"] = (method, params) =>
    link.agent.request(method, params).catch(explain);

  const hello = { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} };
  const greeting = await request("initialize", hello);
  const { protocolVersion, agentCapabilities, authMethods, agentInfo } = greeting;
  if (protocolVersion !== PROTOCOL_VERSION) {
    throw new CofferError(
      "AGENT_INCOMPATIBLE",
      `${name} speaks version ${protocolVersion} of the Agent Client Protocol. Install a release that speaks version ${PROTOCOL_VERSION}.`,
    );
  }
  return {
    name,
    process,
    capabilities: agentCapabilities ?? {},
    authMethods: authMethods?.map(({ id }) => id) ?? [],
    countsBySession: /copilot/i.test(agentInfo?.name ?? ""),
    occupants: new Set(),
    sessions: new Map(),
    listeners,
    request,
    extension: (method, params) => link.agent.request(method, params).catch(explain),
    cancel: (sessionId) => void link.agent.notify("session/cancel", { sessionId }).catch(() => {}),
    closeSession: sessionCloser(greeting, link.agent, process),
  };
}

/**
 * Updates go round the SDK. It can settle a request ahead of the updates that came before the answer, and
 * it prints to the console for each kind of update that is newer than it is.
 */
function streamOf(process: AgentProcess, listeners: Connection["listeners"]): Stream {
  return {
    writable: new WritableStream({ write: (message) => process.send(message) }),
    readable: new ReadableStream({
      start: (controller) =>
        process.listen({
          message(message) {
            if (!("jsonrpc" in message)) throw new TypeError("not JSON-RPC");
            const { method, params } = Object(message);
            if (method !== "session/update") return controller.enqueue(message as AnyMessage);
            const { sessionId, update }: SessionNotification = params;
            listeners.get(sessionId)?.update(update);
          },
          noise() {
            for (const listener of listeners.values()) listener.noise();
          },
        }),
    }),
  };
}

/** Agents tend to put "Internal error" in the message, and the cause in the data. */
function refusal(name: string, error: unknown): CofferError {
  const { code, data } = Object(error);
  const details = [data, data?.details, data?.message].find((text) => text && typeof text === "string");
  const cause = details ?? errorMessage(error);
  return code === AUTHENTICATION_REQUIRED
    ? new CofferError(
        "AGENT_LOGGED_OUT",
        `${name} needs a login (${cause}). Run it in a terminal and log in.`,
      )
    : new CofferError("AGENT_REFUSED", cause);
}
