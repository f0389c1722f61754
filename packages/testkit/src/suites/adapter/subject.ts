import type { ChannelAdapter } from "@coffer/channel-core";
import type { BotMessage, ChatPlatform, Person, SayOptions } from "../../chat-platform.ts";

type Awaitable<Value> = Value | Promise<Value>;

type Optional<Names extends keyof ChatPlatform> = {
  readonly [Name in Names]?: NonNullable<ChatPlatform[Name]> extends (...args: infer Args) => infer Result
    ? (...args: Args) => Awaitable<Result>
    : ChatPlatform[Name];
};

/** A message from the bot. A platform that knows only its text gives only that. */
export type SeenMessage = Pick<BotMessage, "text"> & Partial<BotMessage>;

/**
 * The people's side of a platform. Any `ChatPlatform` is one, but only `say` and `messages` are needed:
 * each further member brings in the rules that it can check. All may be async.
 */
export interface TestPlatform
  extends Optional<
    | "acknowledged"
    | "redeliver"
    | "createGroup"
    | "createThread"
    | "sendVoiceNote"
    | "sayVoice"
    | "backdates"
    | "tap"
    | "typingCount"
    | "downloadCount"
    | "violations"
    | "inject"
    | "cutConnections"
    | "revokeCredentials"
    | "setWebhookUrl"
    | "channelConfig"
    | "close"
  > {
  /** Writes to the bot as that person. Returns the id that `acknowledged` and `redeliver` take, if any. */
  say(person: Person, text: string, options?: SayOptions): unknown;
  /** What the bot has sent to a person, by their id, or to a group, oldest first. */
  messages(chatId: string): Awaitable<readonly SeenMessage[]>;
}

/** An adapter that is not yet listening, and the platform that it is set up for. */
export interface AdapterSubject {
  readonly adapter: ChannelAdapter;
  readonly platform: TestPlatform;
  /**
   * Accounts that `say` can write from, each `id` being what the adapter gives as `senderId`.
   * Unless set they are 4242, 9001, and in groups a stand-in.
   */
  readonly people?: { readonly owner: Person; readonly stranger: Person; readonly standIn?: Person };
  /** The platform cannot name senders at all, so envelopes leave `senderId` out. */
  readonly anonymous?: boolean;
  /** `say` honours `replyTo` and `forwardedFrom`. */
  readonly quotes?: boolean;
  /** The platform drops a message whose `key` it has seen. */
  readonly dropsRepeats?: boolean;
}

/** Makes a fresh subject, whose chats are empty. The suite calls `platform.close` when it is done with it. */
export type AdapterFactory = () => Awaitable<AdapterSubject>;

/** The people that a subject names, or the default ones. */
export function peopleOf(subject: AdapterSubject): NonNullable<AdapterSubject["people"]> {
  return (
    subject.people ?? {
      owner: { id: "4242", name: "Owner" },
      stranger: { id: "9001", name: "Stranger" },
      standIn: { id: "4242", standIn: true },
    }
  );
}
