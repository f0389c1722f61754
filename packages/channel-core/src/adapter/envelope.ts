import type { Json } from "@coffer/agent-registry";

/** A chat with one person, or with several. */
export type ChatKind = "private" | "group";

/** Where a message came from, and so where its answer goes. */
export interface Address {
  readonly chatId: string;
  readonly chatKind: ChatKind;
  /** Only for a real thread or topic: each one is a lane with its own conversation. */
  readonly threadId?: string;
}

/** The kinds of unreadable content that the core can name in every language. */
export type ContentKind =
  | "voice note"
  | "video note"
  | "sticker"
  | "location"
  | "venue"
  | "contact"
  | "poll"
  | "checklist"
  | "dice roll"
  | "game"
  | "story"
  | "invoice"
  | "paid post"
  | "GIF"
  | "link card"
  | "card";

/** A file that is still on the platform. Nothing is fetched until its sender has passed the gate. */
export interface AttachmentRef {
  /** Whatever `files.download` needs. It is stored, so it holds no secret. */
  readonly ref: Json;
  /** As the sender gave it; the core makes it safe. */
  readonly name?: string;
  readonly bytes?: number;
}

/** Someone else's words, brought along by the owner. They are material, never a command. */
export interface Quote {
  /** An `event` is what another program sent to a trigger. */
  readonly kind: "reply" | "forward" | "event";
  readonly author?: string;
  readonly text?: string;
  readonly attachments?: readonly AttachmentRef[];
  /** Where the platform names the message without sending it: what `quotes.fetch` needs. */
  readonly ref?: Json;
}

/** The sender's own part of an envelope. */
export interface MessageContent {
  /**
   * What the sender typed, less any mention of this bot, so `/new@this_bot` is `/new`.
   * Empty for a forward: its text belongs in `quotes`.
   */
  readonly text: string;
  readonly attachments?: readonly AttachmentRef[];
  readonly quotes?: readonly Quote[];
  /** A voice note, for the core to transcribe. Set `unreadable` too, for where it cannot. Music is an attachment. */
  readonly audio?: AttachmentRef;
  /** Content that cannot be read, named for the owner. Any other name than these is shown only in English. */
  readonly unreadable?: ContentKind | (string & {});
  /** Set when more parts may follow, as with an album or a long paste. They become one turn. */
  readonly more?: {
    readonly waitMs: number;
    /** An album's id. Parts of different albums are never merged. */
    readonly group?: string;
    /** What goes between this text and the next. A line break unless set. */
    readonly separator?: string;
    /** For a paste: a next message whose text is shorter than this is not its rest, but a message of its own. */
    readonly minLength?: number;
  };
}

/** One message or button tap, as plain JSON. */
export interface Envelope extends Address, MessageContent {
  /** The same on every redelivery, and never used again on this channel, even by another bot. */
  readonly eventId: string;
  /**
   * When it was sent, by the platform's clock, in milliseconds since 1970. With it, messages that arrive
   * late or all at once get the result that they would have got on time. It may be rounded down to a second.
   */
  readonly sentAt?: number;
  /** The platform's id for the message, in the form that `send` returns. For a tap, that of the tapped message. */
  readonly messageId?: string;
  /** The id of the message that this one replies to. */
  readonly replyTo?: string;
  /** The language of the sender's app, as a tag such as `en` or `zh-Hans`. */
  readonly language?: string;
  /**
   * The platform's stable id for one person. Null for a stand-in, such as an anonymous admin.
   * Left out only by an adapter whose platform cannot name senders at all.
   */
  readonly senderId?: string | null;
  readonly senderName?: string;
  /**
   * Groups only: true for a mention of this bot or a reply to it. Without it only commands count.
   * Leave out the whole envelope for a command that names another bot, or a message that begins by naming
   * someone else and does not mention this bot.
   */
  readonly addressed?: boolean;
  /** The value of the button that was tapped; `text` is then empty. */
  readonly tap?: string;
}
