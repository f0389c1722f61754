/** Someone who writes to the bot. */
export interface Person {
  /** Digits, so that it is a valid id on every platform. It is also the id of their private chat. */
  readonly id: string;
  readonly name?: string;
  /** They appear under the platform's stand-in identity: an anonymous admin, an outsider. */
  readonly standIn?: boolean;
  /** The language of their app, where the platform passes it on. */
  readonly language?: string;
}

/** Where something is said. Left out, it is the person's private chat. */
export interface Place {
  /** From `createGroup`. */
  readonly group?: string;
  /** From `createThread`. */
  readonly thread?: string;
}

/** A message from the bot, as its reader sees it now. */
export interface BotMessage {
  readonly id: string;
  readonly chatId: string;
  readonly threadId?: string;
  /** The visible text, without markup. */
  readonly text: string;
  readonly buttons: readonly { readonly label: string; readonly value: string }[];
  readonly file?: { readonly name: string; readonly content: Uint8Array; readonly asPicture: boolean };
  /** Undefined where the platform has no silent messages. */
  readonly silent?: boolean;
  readonly edits: number;
}

/** How a message is sent. */
export interface SayOptions extends Place {
  /** In a group the bot is addressed, as the platform requires, unless this is false. */
  readonly addressed?: boolean;
  /** The id of a message to reply to or quote. */
  readonly replyTo?: string;
  /** Dates the message in the past, as one that waited for the bot. Only where `backdates` is set. */
  readonly sentAt?: Date;
  /** The text is someone else's, forwarded. */
  readonly forwardedFrom?: Person;
  /** Sent as the platform's client would: one message with a caption, an album, or several events. */
  readonly files?: readonly {
    readonly name: string;
    readonly content: Uint8Array;
    readonly picture?: boolean;
  }[];
}

/** A recording, as a person's app made it. */
export interface VoiceNote {
  readonly content: Uint8Array;
  readonly seconds: number;
}

/** Something that goes wrong with the bot's next calls. */
export type Fault =
  | { readonly kind: "rate-limit"; readonly seconds: number }
  | { readonly kind: "server-error" }
  /** The call is refused for good. */
  | { readonly kind: "refusal" }
  /** The call has no effect and is never answered. */
  | { readonly kind: "silence" }
  /** The connection is cut before the call takes effect. */
  | { readonly kind: "reset" }
  /** The call takes effect, and then the connection is cut. */
  | { readonly kind: "lost-response" };

/** A simulated platform, driven as its users would. One scenario can run on any of them. */
export interface ChatPlatform {
  /** This bot's entry under `channels:` in the gateway's config. */
  readonly channelConfig: Readonly<Record<string, string>>;
  /** What people type in place of `/`, where their app keeps that for itself. `say` makes the change. */
  readonly commandPrefix?: string;
  /** Where events are posted, when the bot takes them by webhook. */
  setWebhookUrl(url: string): void;

  createGroup(): string;
  createThread(group: string): string;
  /** Returns the message's id at once; delivery goes on as on the real platform. */
  say(person: Person, text: string, options?: SayOptions): string;
  /** `say` honours `sentAt`. */
  readonly backdates?: true;
  sendVoiceNote(person: Person, place?: Place): string;
  /** Sends a voice note with this sound in it, on a platform that lets a bot fetch the sound. */
  sayVoice?(person: Person, voice: VoiceNote, options?: SayOptions): string;
  tap(person: Person, message: BotMessage, label: string): void;

  /** Whether the bot has confirmed the message, so that the platform has forgotten it. */
  acknowledged(messageId: string): boolean;
  /** Delivers an earlier message again, as the same event. */
  redeliver(messageId: string): void;

  /** All that the bot has sent, oldest first, in one chat or in all. */
  messages(chatId?: string): BotMessage[];
  /** Calls back as each message from the bot arrives. Returns the way to stop. */
  onMessage(listener: (message: BotMessage) => void): () => void;
  /** How many typing signals the chat has had. */
  typingCount(chatId: string): number;
  /** How many files the bot has fetched. */
  downloadCount(): number;
  /** Calls that were refused for breaking the platform's rules. A sound adapter leaves this empty. */
  violations(): string[];

  /** Spoils the next `times` calls that send a message, or that receive events. */
  inject(fault: Fault, options?: { readonly on?: "send" | "receive"; readonly times?: number }): void;
  /** Forgets the faults that have not struck yet. */
  clearFaults(): void;
  cutConnections(): void;
  revokeCredentials(): void;
  close(): Promise<void>;
}
