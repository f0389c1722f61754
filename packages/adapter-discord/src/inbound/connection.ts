import { PlatformError } from "@coffer/channel-core";
import {
  DefaultWebSocketManagerOptions,
  type IContextFetchingStrategy,
  WebSocketShard,
  type WebSocketShardDestroyOptions,
  WebSocketShardEvents,
} from "@discordjs/ws";
import type { Client } from "../api/client.ts";
import { DEAD_TOKEN, NO_MESSAGE_CONTENT, unreachable } from "../api/failures.ts";
import { openRelay } from "./relay.ts";

const READY_WITHIN_MS = 45_000;
/** Connecting again would only get the same answer. */
const FINAL_CLOSE_CODES: Readonly<Record<number, string>> = {
  4004: DEAD_TOKEN,
  4010: "Discord refused the connection's shard.",
  4011: "The bot is in more servers than one connection can serve. Give Coffer a bot of its own.",
  4012: "Discord no longer takes this version of its API. Upgrade Coffer.",
  4013: "Discord refused the intents that Coffer asks for. Upgrade Coffer.",
  4014: NO_MESSAGE_CONTENT,
};

/** One connection's settings, and the callbacks for its events. */
export interface Connection {
  readonly url: string;
  readonly intents: number;
  /** The session to resume, and later the one to name in heartbeats. With none, a new one is started. */
  session(): { readonly id: string; readonly sequence: number } | undefined;
  beforeIdentify(): Promise<void>;
  /** A rejection ends the connection. */
  dispatch(type: string, sequence: number, data: unknown): Promise<void>;
  heartbeat(): void;
}

/** The library's reconnecting cannot be turned off. It always begins with `destroy`, so here that only reports. */
class SingleUseShard extends WebSocketShard {
  onGiveUp: (reason: string) => void = () => {};

  override async destroy({ reason = "unknown" }: WebSocketShardDestroyOptions = {}): Promise<void> {
    this.onGiveUp(reason);
  }

  /** Call it only once the socket has closed. Earlier, an error on the socket would go unhandled. */
  stopTimers(): Promise<void> {
    return super.destroy();
  }
}

/** Keeps one socket open, and rejects with the reason when it ends, as it does when `signal` aborts. */
export async function connect(client: Client, connection: Connection, signal: AbortSignal): Promise<never> {
  let end: (reason: unknown) => void = () => {};
  const ended = new Promise<unknown>((resolve) => {
    end = resolve;
  });
  const relay = await openRelay(client.http, connection.url, (error) => end(unreachable(error)));
  const shard = new SingleUseShard(strategyFor(client, connection, relay.url, end), 0);
  const late = setTimeout(() => end(unreachable("its WebSocket did not become ready")), READY_WITHIN_MS);
  const closed = new Promise<void>((resolve) => {
    shard.on(WebSocketShardEvents.Closed, (code) => {
      const final = FINAL_CLOSE_CODES[code];
      end(final ? new PlatformError({ kind: "unauthorized" }, final) : dropped(`closed with ${code}`));
      resolve();
    });
  });
  shard.onGiveUp = (reason) => end(dropped(reason));
  shard.on(WebSocketShardEvents.Error, end);
  shard.on(WebSocketShardEvents.HeartbeatComplete, () => connection.heartbeat());
  shard.on(WebSocketShardEvents.Dispatch, ({ t, s, d }) => void connection.dispatch(t, s, d).catch(end));
  shard.connect().then(() => clearTimeout(late), end);

  const stop = (): void => end(signal.reason);
  signal.addEventListener("abort", stop);
  if (signal.aborted) stop();
  const reason = await ended;
  signal.removeEventListener("abort", stop);
  clearTimeout(late);
  shard.removeAllListeners(WebSocketShardEvents.Dispatch);
  relay.cut();
  await closed;
  await shard.stopTimers();
  throw reason;
}

function dropped(why: string): PlatformError {
  return new PlatformError(
    { kind: "retry" },
    `The connection to Discord ended (${why}). Coffer connects again.`,
  );
}

function strategyFor(
  client: Client,
  connection: Connection,
  url: string,
  end: (reason: unknown) => void,
): IContextFetchingStrategy {
  const unused = { total: 0, remaining: 0, reset_after: 0, max_concurrency: 1 };
  return {
    options: {
      ...DefaultWebSocketManagerOptions,
      token: client.settings.token,
      intents: connection.intents,
      shardCount: 1,
      gatewayInformation: { url, shards: 1, session_start_limit: unused },
    },
    retrieveSessionInfo() {
      const session = connection.session();
      if (!session) return null;
      return { sessionId: session.id, sequence: session.sequence, resumeURL: url, shardId: 0, shardCount: 1 };
    },
    // The library calls this before it hands an event over. Saving from here would skip events never stored.
    updateSessionInfo() {},
    // After a rejection it would identify all the same, so a failure never settles.
    waitForIdentify: () => new Promise((resolve) => void connection.beforeIdentify().then(resolve, end)),
  };
}
