import type { ModelApi, ModelFailure, ModelUsage, Picture } from "./script.ts";

/** One piece of a request's conversation. */
export type Part =
  | { readonly kind: "system" | "user" | "assistant"; readonly text: string }
  | { readonly kind: "picture"; readonly picture: Picture }
  | { readonly kind: "tool-call"; readonly id: string | undefined }
  | { readonly kind: "tool-result"; readonly id: string | undefined; readonly text: string };

export interface OfferedTool {
  /** What scripts call it. */
  readonly name: string;
  /** What the client calls it, where that is a name within a namespace. */
  readonly wire?: { readonly namespace: string; readonly name: string };
  /** It takes raw text, not JSON. */
  readonly freeform?: boolean;
}

export interface ToolCall extends OfferedTool {
  readonly input: unknown;
}

/** A reply, ready to be put on the wire. */
export interface Output {
  /** Unique, for the ids of the message and its items. */
  readonly id: string;
  readonly model: string;
  readonly text: string;
  readonly call: ToolCall | undefined;
  readonly usage: Required<ModelUsage>;
  readonly truncated: boolean;
}

/** Translates one API to and from the script's terms. */
export interface Protocol<Body = unknown> {
  readonly api: ModelApi;
  parts(body: Body): Part[];
  tools(body: Body): OfferedTool[];
  whole(output: Output): unknown;
  /** Server-sent events, split where the text ends so that a stream can be held there. */
  stream(output: Output, body: Body): { head: string; tail: string };
  error(failure: ModelFailure): unknown;
  unknownModel(model: string): ModelFailure;
}

export function roleOf(role: string | undefined): "system" | "user" | "assistant" {
  return role === "user" || role === "assistant" ? role : "system";
}

/** The text of content that is either a string or a list of blocks. */
export function textOf(content: string | readonly { readonly text?: string }[] | null | undefined): string {
  return typeof content === "string" ? content : (content ?? []).flatMap(({ text }) => text ?? []).join("\n");
}

/** Text comes in two deltas, so that a client which does not join them is found out. */
export function deltasOf(text: string): string[] {
  const cut = text.indexOf(" ") + 1;
  return [text.slice(0, cut), text.slice(cut)].filter(Boolean);
}

export function namedEvent(type: string, fields: object = {}): string {
  return `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
}
