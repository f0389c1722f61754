import { type Envelope, failureOf } from "@coffer/channel-core";
import { z } from "zod";
import type { Client } from "../api/client.ts";
import { Refusal, retry } from "../api/failures.ts";

const FRESH_MS = 600_000;
const MAX_KNOWN = 10_000;

const flag = z.boolean().catch(false);
const word = z.string().catch("");
const userInfo = z.object({
  user: z.object({
    name: word,
    team_id: word,
    locale: word,
    is_bot: flag,
    is_restricted: flag,
    is_ultra_restricted: flag,
    is_stranger: flag,
    enterprise_user: z.object({ enterprise_id: word }).optional().catch(undefined),
    profile: z.object({ display_name: word, real_name: word }).optional().catch(undefined),
  }),
});

export type Sender = Pick<Envelope, "senderId" | "senderName" | "language">;

/** A sender who can never pair or pass the gate. */
export const NOBODY: Sender = { senderId: null };

/** Says who a user is. An event does not tell a member from a guest, so each one is looked up. */
export class Senders {
  readonly #client: Client;
  readonly #known = new Map<string, { readonly sender: Sender; readonly at: number }>();

  constructor(client: Client) {
    this.#client = client;
  }

  /** `team` is the user's own workspace, where the event names it. */
  async find(userId: string, team: string | undefined, signal: AbortSignal): Promise<Sender> {
    const bot = await this.#client.identity(signal);
    if (userId === "USLACKBOT" || (team && team !== bot.teamId && !bot.enterpriseId)) return NOBODY;
    const known = this.#known.get(userId);
    if (known && Date.now() - known.at < FRESH_MS) return known.sender;
    const sender = await this.#lookUp(userId, signal).catch((error) => {
      if (known && failureOf(error).kind !== "unauthorized") return known.sender;
      throw error;
    });
    if (this.#known.size >= MAX_KNOWN) this.#known.clear();
    this.#known.set(userId, { sender, at: Date.now() });
    return sender;
  }

  async #lookUp(userId: string, signal: AbortSignal): Promise<Sender> {
    const bot = await this.#client.identity(signal);
    try {
      const { user } = await this.#client.read(
        "users.info",
        { user: userId, include_locale: true },
        userInfo,
        signal,
      );
      const isColleague =
        bot.enterpriseId !== undefined && user.enterprise_user?.enterprise_id === bot.enterpriseId;
      const isOutsider =
        user.is_stranger || (user.team_id !== "" && user.team_id !== bot.teamId && !isColleague);
      if (isOutsider || user.is_bot || user.is_restricted || user.is_ultra_restricted) return NOBODY;
      const senderName = user.profile?.display_name || user.profile?.real_name || user.name;
      return {
        senderId: userId,
        ...(senderName && { senderName }),
        ...(user.locale && { language: user.locale }),
      };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (/^user_not_(found|visible)$/.test(error.reason)) return NOBODY;
      // The message waits until its sender is known. A refusal would have it skipped.
      throw retry(error.message);
    }
  }
}
