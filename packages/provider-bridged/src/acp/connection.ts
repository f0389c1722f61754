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
import { type AgentProcess, type StartOptions, startProcess } from "../process/agent-process.ts";
import type { Program } from "../process/program.ts";
import { handshake } from "../process/waiting.ts";
import { type CloseSession, sessionCloser } from "./close-session.ts";
import type { OpenSession } from "./open-session.ts";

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
  /** By id. A session stays open when its turn is stopped, since not every agent can load it again. */
  readonly sessions: Map<string, OpenSession>;
  /** By session id. What concerns any other session is dropped or refused. */
  readonly listeners: Map<string, SessionListener>;
  /** Rejects with `AGENT_REFUSED` when the agent answers with an error, and otherwise as the process ended. */
  request<Method extends AgentRequestMethod>(
    method: Method,
    params: AgentRequestParamsByMethod[Method],
  ): Promise<AgentRequestResponsesByMethod[Method]>;
  cancel(sessionId: string): void;
  readonly closeSession: CloseSession | undefined;
}

/** Starts an agent and waits until it is ready. */
export async function startAgent(
  program: Program,
  options: StartOptions & { signal: AbortSignal },
): Promise<Connection> {
  const process = await startProcess(program, options);
  return handshake(process, connect(process, program.name), options.signal);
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

  const request: Connection["request"] = async (method, params) => {
    try {
      return await link.agent.request(method, params);
    } catch (error) {
      throw process.alive ? refusal(name, error) : await process.ended;
    }
  };

  const hello = { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} };
  const greeting = await request("initialize", hello);
  const { protocolVersion, agentCapabilities } = greeting;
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
    sessions: new Map(),
    listeners,
    request,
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
