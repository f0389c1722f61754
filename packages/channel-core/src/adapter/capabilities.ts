import type { Json, Language, Translated } from "@coffer/agent-registry";
import type { RichText } from "../text/rich-text.ts";
import type { Address, AttachmentRef, Quote } from "./envelope.ts";
import type { AdapterHost } from "./host.ts";
import type { MessageRef, OutgoingMessage } from "./outgoing-message.ts";

/** Changes a sent message. Without it there is no progress message. */
export interface Editing {
  /** An edit that changes nothing counts as a success. */
  edit(to: Address, message: MessageRef, text: RichText, signal: AbortSignal): Promise<void>;
}

/** One choice. A tap comes back as an envelope whose `tap` is the value. */
export interface Button {
  /** At most 40 characters. */
  readonly label: string;
  /** At most 64 bytes, and always beginning with `coffer:`. */
  readonly value: string;
}

/** Messages with buttons. Without it the owner types a command or a number. */
export interface Buttons {
  /** The most that one message can carry. The adapter lays them out. */
  readonly max: number;
  /** Where a message with buttons holds less text than an ordinary one. */
  fits?(text: RichText): boolean;
  send(
    to: Address,
    message: OutgoingMessage,
    buttons: readonly Button[],
    signal: AbortSignal,
  ): Promise<MessageRef | undefined>;
  /** Takes the buttons away and leaves `text`. */
  close?(to: Address, message: MessageRef, text: RichText, signal: AbortSignal): Promise<void>;
}

/** The "typing…" signal. A refusal ends it for the rest of the turn. */
export interface Typing {
  /** How often it must be shown again to stay visible. */
  readonly everyMs: number;
  show(to: Address, signal: AbortSignal): Promise<void>;
}

/** A file on its way to a chat. */
export interface OutgoingFile {
  readonly name: string;
  readonly content: Uint8Array;
  /** True when the bytes are a PNG, JPEG, GIF or WebP picture. */
  readonly image: boolean;
  readonly silent?: boolean;
  /** The reader's, for whatever the adapter itself has to say about the file. */
  readonly language?: Language;
  /** As for a message: the same on every retry. */
  readonly key?: string;
}

/** Files in both directions. Without it the owner is told that they cannot be passed on. */
export interface Files {
  readonly maxDownloadBytes: number;
  readonly maxUploadBytes: number;
  /** The core stops reading at its size limit. */
  download(attachment: AttachmentRef, signal: AbortSignal): AsyncIterable<Uint8Array>;
  send(to: Address, file: OutgoingFile, signal: AbortSignal): Promise<void>;
}

/** Fetches a quoted message that arrived only as a reference. */
export interface Quotes {
  fetch(ref: Json, signal: AbortSignal): Promise<Omit<Quote, "kind" | "ref">>;
}

/** The platform's list of commands. A failure is logged and stops nothing. */
export interface Menu {
  /** `description` is in the channel's language. A platform that follows each person's app takes `translations`. */
  publish(
    commands: readonly {
      readonly name: string;
      readonly description: string;
      readonly translations?: Translated;
    }[],
    signal: AbortSignal,
  ): Promise<void>;
}

/** Events pushed over HTTP. It is called on any instance, whether or not `listen` runs there. */
export interface Webhook {
  /** Answers with success only after `host.receive` has resolved. A rejection becomes a 503. */
  handle(request: Request, host: AdapterHost): Promise<Response>;
}

/** One result of a set-up check. */
export interface Finding {
  readonly level: "ok" | "warning" | "error";
  /** For a warning or an error, the cause and the remedy. */
  readonly message: string;
}

/** Help for the operator. Both work without `listen`. */
export interface Setup {
  /** Tries the credentials and reads the bot's settings, changing nothing. */
  check(signal: AbortSignal): Promise<Finding[]>;
  /** A link that opens the chat and sends the code. */
  pairingLink?(code: string, signal: AbortSignal): Promise<string>;
}
