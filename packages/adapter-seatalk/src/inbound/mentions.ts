import type { AdapterState } from "@coffer/channel-core";
import type { Mention } from "./shapes.ts";

const EVERYONE = "0";
const SLASH_WORD = /^[/／]\w+(?:\s|$)/;
/** What is left of "@Bot, …" ahead of the words. */
const AFTER_MENTION = /^\s*(?:[,:](?!\S)|[，：])/;

/** Works out which mention is the bot's. SeaTalk has no call that tells a bot its own id or name. */
export class BotIdentity {
  readonly #key: string;
  #id: string | undefined;

  constructor(appId: string) {
    this.#key = `bot-id:${appId}`;
  }

  get isKnown(): boolean {
    return this.#id !== undefined;
  }

  /** The bot's entry, in a message that is known to mention it. */
  async pick(mentions: readonly Mention[], state: AdapterState): Promise<Mention | undefined> {
    const named = mentions.filter((mention) => mention.seatalk_id !== EVERYONE && mention.username !== "");
    const candidates = named.some(couldBeBot) ? named.filter(couldBeBot) : named;
    const [first] = candidates;
    const isAlone = candidates.every((mention) => mention.seatalk_id === first?.seatalk_id);
    if (isAlone && first?.seatalk_id && first.seatalk_id !== this.#id) {
      await state.set(this.#key, first.seatalk_id);
      this.#id = first.seatalk_id;
    }
    return (await this.find(mentions, state)) ?? first;
  }

  /** The bot's entry, once its id has been learnt from a message that mentioned no other bot. */
  async find(mentions: readonly Mention[], state: AdapterState): Promise<Mention | undefined> {
    if (mentions.length > 0) this.#id ??= (await state.get(this.#key)) as string | undefined;
    return mentions.find((mention) => mention.seatalk_id === this.#id);
  }
}

/** Whether a message begins with someone's name, as one does that is meant for them. */
export function opensWithMention(text: string, mentions: readonly Mention[]): boolean {
  return mentions.some(({ username }) => text.trimStart().startsWith(`@${username}`));
}

/** Bots and outsiders are the accounts with no employee code. */
export function couldBeBot({ seatalk_id, employee_code, email }: Mention): boolean {
  return seatalk_id !== EVERYONE && employee_code === "" && email === "";
}

/** Takes out the bot's mention, and any other that stands before a slash command. */
export function stripMention(text: string, bot: Mention | undefined, mentions: readonly Mention[]): string {
  if (!bot?.username) return text.trim();
  // Longest first, so that `@Coffer Fan` is not taken for `@Coffer`.
  const names = mentions
    .map((mention) => mention.username)
    .filter((name) => name !== "")
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))
    .join("|");
  const anyMention = new RegExp(String.raw`@(${names})(?!\w|[.-]\w)([^\S\n]?)`, "g");
  const stripped = text
    .replace(anyMention, (whole, name: string, space: string, at: number) => {
      if (name !== bot.username) return whole;
      return /\S/.test(text[at - 1] ?? "") ? space : "";
    })
    .replace(AFTER_MENTION, "")
    .trim();
  const unaddressed = stripped.replace(new RegExp(String.raw`^(?:@(?:${names})\s+)+`), "");
  return SLASH_WORD.test(unaddressed) ? unaddressed : stripped;
}
