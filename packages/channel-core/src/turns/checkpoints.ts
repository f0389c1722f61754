import type { Turn } from "../store/records.ts";
import type { Lane } from "./lane.ts";
import type { LaneDraft } from "./lane-draft.ts";
import type { TurnOutput } from "./turn-output.ts";

const AFTER_CHANGE_MS = 100;
const EVERY_MS = 30_000;

/** Stores how far a running turn has come, so that a crash leaves its counts, duration and resume state. */
export class Checkpoints {
  readonly #lane: Lane;
  readonly #turnId: string;
  readonly #output: TurnOutput;
  readonly #regular = setInterval(() => this.soon(), EVERY_MS);
  #due: NodeJS.Timeout | undefined;

  constructor(lane: Lane, turnId: string, output: TurnOutput) {
    this.#lane = lane;
    this.#turnId = turnId;
    this.#output = output;
  }

  soon(): void {
    this.#due ??= setTimeout(() => this.#lane.later((draft) => this.#save(draft)), AFTER_CHANGE_MS);
  }

  stop(): void {
    clearInterval(this.#regular);
    clearTimeout(this.#due);
  }

  #save(draft: LaneDraft): void {
    this.#due = undefined;
    if (draft.running?.id !== this.#turnId) return;
    saveResume(draft, draft.running, this.#output);
    draft.saveTurn({ ...this.#output.tally(draft.running), checkpointAt: Date.now() });
  }
}

export function saveResume(draft: LaneDraft, turn: Turn, output: TurnOutput): void {
  const resume = output.takeResume();
  if (resume) draft.saveConversation({ ...draft.conversationOf(turn), resume: resume.state });
}

/** The latest that a turn which a crash cut off can have been running: its next checkpoint never came. */
export function cutOffAt({ checkpointAt, startedAt, createdAt }: Turn): number {
  return Math.min(Date.now(), (checkpointAt ?? startedAt ?? createdAt) + EVERY_MS);
}
