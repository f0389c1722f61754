import { type AdapterHost, errorMessage, failureOf } from "@coffer/channel-core";
import { z } from "zod";
import type { Client } from "../api/client.ts";
import type { Directory } from "../api/directory.ts";
import { NO_MESSAGE_CONTENT } from "../api/failures.ts";
import { application, gatewayInfo, snowflake, socketUrl } from "../api/shapes.ts";
import { Events } from "./events.ts";
import { awaitIdentify } from "./identify-budget.ts";

const KEY = "session";
/** Guilds, guild messages and direct messages. */
const INTENTS = 1 | (1 << 9) | (1 << 12);
const MESSAGE_CONTENT = 1 << 15;

const ready = z.object({
  session_id: z.string(),
  resume_gateway_url: socketUrl,
  user: z.object({ id: snowflake }),
});
const savedSession = z.object({
  /** The API root, the application and the intents. A session is of no use once any of them has changed. */
  scope: z.string(),
  id: z.string(),
  url: z.string(),
  botId: z.string(),
  /** Every event up to this one is stored, so a resume brings the others again. */
  sequence: z.number(),
});
type Session = z.infer<typeof savedSession>;

/** Resumes the stored session if Discord still has it, and otherwise starts one. Ends with the connection. */
export async function listenOnSocket(
  client: Client,
  directory: Directory,
  host: AdapterHost,
  signal: AbortSignal,
): Promise<void> {
  const { connect } = await import("./connection.ts");
  const app = await client.get("/applications/@me", application, signal);
  const intents = INTENTS | (app.readsContent ? MESSAGE_CONTENT : 0);
  const scope = `${client.settings.apiRoot} ${app.id} ${intents}`;
  let isConnected = false;

  async function run(
    url: string,
    resumed?: Session,
    beforeIdentify = async (): Promise<void> => {},
  ): Promise<void> {
    const events = new Events(client, directory, host, signal);
    let session = resumed;
    let saved = resumed;
    let stored: Promise<unknown> = Promise.resolve();
    const save = async (): Promise<void> => {
      if (!session || session === saved) return;
      saved = session;
      await host.state.set(KEY, session).catch((error) => {
        host.logger.debug({ cause: errorMessage(error) }, "The Discord session could not be saved");
      });
    };
    const dispatch = async (type: string, sequence: number, data: unknown): Promise<void> => {
      if (type === "READY") {
        const { session_id: id, resume_gateway_url: url, user } = ready.parse(data);
        session = { scope, id, url, botId: user.id, sequence };
        directory.botId = user.id;
        if (!app.readsContent) host.logger.warn({}, NO_MESSAGE_CONTENT);
        void save();
      }
      if (type === "READY" || type === "RESUMED") {
        isConnected = true;
        // What a resume replays must be with the core first, which then knows it for a replay.
        events.handedOver().then(host.connected, () => {});
      }
      stored = Promise.all([stored, events.take(type, data)]).then(() => {
        if (session && sequence > session.sequence) session = { ...session, sequence };
      });
      await stored;
    };
    const heartbeat = (): void => void save();
    await connect(
      client,
      { url, intents, session: () => session, beforeIdentify, dispatch, heartbeat },
      signal,
    ).finally(save);
  }

  const last = savedSession.safeParse(await host.state.get(KEY)).data;
  if (last?.scope === scope) {
    directory.botId = last.botId;
    await run(last.url, last).catch((error) => {
      if (isConnected || signal.aborted || failureOf(error).kind === "unauthorized") throw error;
    });
    await host.state.delete(KEY);
  }
  const { url, session_start_limit: limit } = await client.get("/gateway/bot", gatewayInfo, signal);
  await run(url, undefined, await awaitIdentify(host.state, limit, signal));
}
