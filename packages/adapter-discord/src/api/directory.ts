import type { Address } from "@coffer/channel-core";
import { z } from "zod";
import type { Client } from "./client.ts";
import { type Channel, channel, listOf } from "./shapes.ts";

const PUBLIC_THREADS = [10, 11];
const PRIVATE_THREAD = 12;
const MAX_CHANNELS = 50_000;

const roles = listOf(z.object({ id: z.string(), tags: z.object({ bot_id: z.string() }) }));

/** What a message does not say of itself: whether its channel is a thread, and which role is the bot's. */
export class Directory {
  /** Known once a session has begun. */
  botId = "";
  readonly #client: Client;
  readonly #channels = new Map<string, Pick<Channel, "type" | "parent_id">>();
  readonly #botRoles = new Map<string, string | undefined>();

  constructor(client: Client) {
    this.#client = client;
  }

  learn({ id, type, parent_id }: Channel): void {
    if (this.#channels.size >= MAX_CHANNELS) this.#channels.clear();
    this.#channels.set(id, { type, parent_id });
  }

  /** A bot that is added to a server again gets a new role. */
  forgetRole(guildId: string): void {
    this.#botRoles.delete(guildId);
  }

  /** To Discord a thread is a channel. To Coffer it is a lane of the channel that it is in. */
  async addressOf(channelId: string, guildId: string | undefined, signal: AbortSignal): Promise<Address> {
    if (guildId === undefined) return { chatId: channelId, chatKind: "private" };
    if (!this.#channels.has(channelId))
      this.learn(await this.#client.get(`/channels/${channelId}`, channel, signal));
    const { type = 0, parent_id } = this.#channels.get(channelId) ?? {};
    return parent_id && [...PUBLIC_THREADS, PRIVATE_THREAD].includes(type)
      ? { chatId: parent_id, chatKind: "group", threadId: channelId }
      : { chatId: channelId, chatKind: "group" };
  }

  isPublicThread(channelId: string): boolean {
    return PUBLIC_THREADS.includes(this.#channels.get(channelId)?.type ?? 0);
  }

  /** Discord gives the bot a role with its name, and the client offers both when someone types `@`. */
  async botRole(guildId: string, signal: AbortSignal): Promise<string | undefined> {
    if (!this.#botRoles.has(guildId)) {
      const all = await this.#client.get(`/guilds/${guildId}/roles`, roles, signal);
      this.#botRoles.set(guildId, all.find(({ tags }) => tags.bot_id === this.botId)?.id);
    }
    return this.#botRoles.get(guildId);
  }
}
