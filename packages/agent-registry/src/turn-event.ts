import type { Json } from "./json.ts";

/** What an agent reports during a turn. A turn fails by throwing, and succeeds by ending. */
export type TurnEvent =
  /** One whole message in Markdown, never a fragment. A turn's messages make up its reply. */
  | { readonly type: "text"; readonly text: string }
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
    }
  /** Stored with the conversation, and given back as `conversation.resume` on its later turns. */
  | { readonly type: "resume"; readonly state: Json }
  /** Plain text that the owner should see at once, such as a failing API being retried. */
  | { readonly type: "notice"; readonly text: string };
