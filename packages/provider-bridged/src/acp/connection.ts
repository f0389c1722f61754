import type {
  AgentCapabilities,
  AgentRequestMethod,
  AgentRequestParamsByMethod,
  AgentRequestResponsesByMethod,
  AnyMessage,
  AvailableCommand,
  RequestPermissionRequest,
  RequestPermissionResponse,
  SessionNotification,
  SessionUpdate,
  Stream,
} from "@agentclientprotocol/sdk";
import { CofferError, errorMessage, isCofferError } from "@coffer/agent-registry";
import { z } from "zod";
import type { AgentProcess } from "../process/agent-process.ts";
import { handshake } from "../process/waiting.ts";
import { type CloseSession, sessionCloser } from "./close-session.ts";
import type { Occupant } from "./sandbox/occupant.ts";
import type { OpenSession } from "./session-state.ts";

const AUTHENTICATION_REQUIRED = -32000;
/** Qwen Code and Gemini CLI pass on this HTTP status as their error's code. */
const TOO_MANY_REQUESTS = 429;

/** Qwen Code's request for what the user has said since the turn began. */
const FETCH_WORDS = "craft/drainMidTurnQueue";

/** These mark a turn that Qwen Code takes by itself. The first is a request, and "method not found" lets it go on. */
const OWN_TURN_STARTS = "_qwencode/start_turn";
const OWN_TURN_ENDS = "_qwencode/end_turn";

const CLIENT = { name: "coffer", title: "Coffer", version: "1" };

/** The commands that an agent offers, as it last announced them for any session. */
interface Commands {
  latest: readonly AvailableCommand[];
  readonly announced: Promise<void>;
}

/** Whoever takes what the agent says about one session. */
interface SessionListener {
  update(update: SessionUpdate): void;
  permission(request: RequestPermissionRequest, withdrawn: AbortSignal): Promise<RequestPermissionResponse>;
  /** Hands over the words that steer the running turn. */
  words(): string[];
  /** The agent says that a turn of its own has begun, or is over. */
  ownTurn(isUnderWay: boolean): void;
  noise(): void;
  /** The process is gone. */
  ended(error: Error): void;
}

/** An agent's process, past the protocol's handshake. It serves many sessions. */
export interface Connection {
  readonly name: string;
  readonly process: AgentProcess;
  readonly capabilities: AgentCapabilities;
  readonly commands: Commands;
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
  let announce = () => {};
  const commands: Commands = {
    latest: [],
    announced: new Promise((resolve) => {
      announce = resolve;
    }),
  };
  const updated = ({ sessionId, update }: SessionNotification) => {
    if (update.sessionUpdate !== "available_commands_update") return listeners.get(sessionId)?.update(update);
    commands.latest = [...update.availableCommands];
    announce();
  };
  const link = client({ name: CLIENT.name })
    .onRequest(
      "session/request_permission",
      ({ params, signal }) =>
        listeners.get(params.sessionId)?.permission(params, signal) ?? { outcome: { outcome: "cancelled" } },
    )
    .onRequest(FETCH_WORDS, z.object({ sessionId: z.string() }), ({ params }) => ({
      messages: listeners.get(params.sessionId)?.words() ?? [],
      hasQueuedPrompt: false,
    }))
    .connect(streamOf(process, listeners, updated));
  void process.ended.then((error) => {
    for (const listener of listeners.values()) listener.ended(error);
    link.close(error);
  });

  const explain = async (error: unknown): Promise<never> => {
    throw process.alive ? refusal(name, error) : await process.ended;
  };
  const request: Connection["request"] = (method, params) =>
    link.agent.request(method, params).catch(explain);

  const hello = { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {}, clientInfo: CLIENT };
  const greeting = await request("initialize", hello);
  const { protocolVersion, agentCapabilities, authMethods, agentInfo } = greeting;
  if (protocolVersion !== PROTOCOL_VERSION) {
    throw new CofferError("AGENT_INCOMPATIBLE", {
      en: `${name} speaks version ${protocolVersion} of the Agent Client Protocol. Install a release that speaks version ${PROTOCOL_VERSION}.`,
      zh: `${name} 使用的是第 ${protocolVersion} 版 Agent Client Protocol。请安装支持第 ${PROTOCOL_VERSION} 版的版本。`,
    });
  }
  return {
    name,
    process,
    capabilities: agentCapabilities ?? {},
    commands,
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
 * Updates bypass the SDK. It can settle a request ahead of the updates that came before the answer, and it prints
 * to the console for each kind of update that is newer than it is.
 */
function streamOf(
  process: AgentProcess,
  listeners: Connection["listeners"],
  updated: (notification: SessionNotification) => void,
): Stream {
  return {
    writable: new WritableStream({ write: (message) => process.send(message) }),
    readable: new ReadableStream({
      start: (controller) =>
        process.listen({
          message(message) {
            if (!("jsonrpc" in message)) throw new TypeError("not JSON-RPC");
            const { method, params } = Object(message);
            if (method === OWN_TURN_STARTS || method === OWN_TURN_ENDS)
              listeners.get(params.sessionId)?.ownTurn(method === OWN_TURN_STARTS);
            if (method !== "session/update") return controller.enqueue(message as AnyMessage);
            updated(params);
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
  if (code === AUTHENTICATION_REQUIRED) {
    return new CofferError("AGENT_LOGGED_OUT", {
      en: `${name} needs a login (${cause}). Run it in a terminal and log in.`,
      zh: `${name} 需要登录（${cause}）。请在终端中运行它并登录。`,
    });
  }
  return new CofferError(code === TOO_MANY_REQUESTS ? "USAGE_LIMIT" : "AGENT_REFUSED", cause, {
    cause: error,
  });
}

/** Tells a failed prompt's kind. The protocol has no codes for the model's errors, so it goes by the words. */
export function promptFailure(error: Error): Error {
  if (!isCofferError(error, "AGENT_REFUSED")) return error;
  const { message } = error;
  if (/\bquota\b|usage limit/i.test(message)) return new CofferError("USAGE_LIMIT", message);
  const isRefused = /\b(400|413|422)\b/.test(`${Object(error.cause).code} ${message}`);
  return isRefused ? new CofferError("AGENT_REQUEST_REFUSED", message) : error;
}
