import type { Fields } from "./workspace.ts";

/** One event, tap or slash command on its way to the bot. The types are those of Socket Mode's frames. */
export interface Parcel {
  readonly type: "events_api" | "interactive" | "slash_commands";
  readonly channel: string;
  readonly payload: Fields;
  acknowledged?: boolean;
}
