import type { LaneDraft } from "../turns/lane-draft.ts";

/** A row of the command table. What it does goes into the commit that stores its message. */
export interface Command {
  /** Left out of `/help` and the menu without one. */
  readonly description?: string;
  /** Words after it look like a prompt, so the owner is told that no agent got them. */
  readonly takesNoWords?: true;
  /** The running turn is interrupted at once, even while the message waits behind a slow command. */
  readonly interrupts?: true;
  run(draft: LaneDraft, argument: string): void | Promise<void>;
}
