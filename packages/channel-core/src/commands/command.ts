import type { LaneDraft } from "../turns/lane-draft.ts";

/** A row of the command table. What it does goes into the commit that stores its message. */
export interface Command {
  /** Left out of `/help` and the menu without one. */
  readonly description?: string;
  run(draft: LaneDraft, argument: string): void | Promise<void>;
}
