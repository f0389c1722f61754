import type { Json } from "./json.ts";

/** How much of one of an account's usage limits is spent. */
export interface Quota {
  /** The length of the period that the limit is for. */
  readonly windowMs?: number;
  /** From 0 to 1. */
  readonly used: number;
  /** In milliseconds since 1970. */
  readonly resetsAt?: number;
}

/** What an agent reports during a turn. A turn fails by throwing, and succeeds by ending. */
export type TurnEvent =
  /** One whole message in Markdown, never a fragment. A turn's messages make up its reply. */
  | { readonly type: "text"; readonly text: string }
  /** A picture or other file for the owner, such as one that the model drew. It is sent with the reply. */
  | { readonly type: "file"; readonly name: string; readonly content: Uint8Array }
  /** Shown to the owner as `name: detail`, and counted in the summary. */
  | { readonly type: "tool-start"; readonly id: string; readonly name: string; readonly detail?: string }
  | { readonly type: "tool-end"; readonly id: string; readonly failed?: boolean }
  /** Tokens since the last `usage` event of this turn. Input includes cached input. */
  | {
      readonly type: "usage";
      readonly inputTokens: number;
      readonly outputTokens: number;
      /** The model that did the work, if the agent names it. */
      readonly model?: string;
      /** What these tokens cost, if the agent says. */
      readonly costUsd?: number;
    }
  /** For `/status` and `/usage`. Each field replaces its last value, and the others stay. */
  | {
      readonly type: "status";
      /** How many tokens the conversation's context holds, and how many it can. */
      readonly context?: { readonly used: number; readonly max: number };
      readonly quotas?: readonly Quota[];
      /** What the turn is waiting for, such as a free process, or null once it no longer is. */
      readonly waitingFor?: string | null;
    }
  /** Stored with the conversation, and given back as `conversation.resume` on its later turns. */
  | { readonly type: "resume"; readonly state: Json }
  /** Plain text that the owner should see at once, such as a failing API being retried. */
  | { readonly type: "notice"; readonly text: string };

/** The field without which an event cannot be shown. Odd token counts are no reason to fail a turn. */
const SHOWN_FIELD: Readonly<Record<TurnEvent["type"], string | undefined>> = {
  text: "text",
  "tool-start": "name",
  "tool-end": undefined,
  usage: undefined,
  status: undefined,
  resume: undefined,
  notice: "text",
  file: "name",
};

/**
 * For a host of agents: throws, in words for the agent's author, unless what it yielded is an event.
 * One of an unknown type passes, to be ignored: the agent may have been written for a later release.
 */
export function checkTurnEvent(event: unknown): asserts event is TurnEvent {
  const fields = Object(event);
  if (typeof fields.type !== "string") {
    throw new Error(
      `The agent yielded something that is no event. Its run must be an async generator of objects such as { type: "text", text }. The types are: ${Object.keys(SHOWN_FIELD).join(", ")}.`,
    );
  }
  if (fields.type === "file" && !(fields.content instanceof Uint8Array)) {
    throw new Error(`The agent's "file" event needs a Uint8Array as its "content".`);
  }
  const field = Object.hasOwn(SHOWN_FIELD, fields.type) && SHOWN_FIELD[(fields as TurnEvent).type];
  if (field && typeof fields[field] !== "string") {
    throw new Error(`The agent's "${fields.type}" event needs a string as its "${field}".`);
  }
}
