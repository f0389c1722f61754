import { LIMITS } from "../settings/limits.ts";

const OFFSETS_KEPT = 32;
/** A platform may round a message's time down to a second. */
export const SENT_AT_PRECISION_MS = 1000;

/** When a message was sent and when it came. Local times are those of `performance.now`. */
export interface Timing {
  readonly arrivedAt: number;
  /** By the platform's clock. */
  readonly sentAt: number | undefined;
  /** How much longer it took to arrive than the quickest of the lane's recent messages. */
  readonly delayMs: number;
}

/** Tells whether a typed answer can have been meant for the request that is open. It trusts no clock to be right. */
export class AnswerTiming {
  /** Arrival time less send time, for recent messages. The least is the difference between the two clocks. */
  readonly #offsets: number[] = [];
  #lastAnswer: Timing | undefined;

  /** Call it as each message arrives. */
  arrive(sentAt: number | undefined): Timing {
    const arrivedAt = performance.now();
    if (sentAt === undefined) return { arrivedAt, sentAt, delayMs: 0 };
    const offset = arrivedAt - sentAt;
    // A late message that is much quicker than all before it is part of a backlog, and no measure of the clocks.
    const isBacklog = isLate(sentAt) && offset < Math.min(...this.#offsets) - LIMITS.lateMs;
    this.#offsets.push(offset);
    if (this.#offsets.length > OFFSETS_KEPT) this.#offsets.shift();
    const delayMs = isBacklog ? Date.now() - sentAt : offset - Math.min(...this.#offsets);
    return { arrivedAt, sentAt, delayMs };
  }

  /** Notes the message that answered a request, or, with none, that the owner has moved on to a new prompt. */
  answered(timing: Timing | undefined): void {
    this.#lastAnswer = timing;
  }

  /** False if it was sent before the request was in the chat, or so soon after the last answer that it repeats it. */
  mayAnswer(timing: Timing, shownAt: number): boolean {
    const sureDelayMs = timing.delayMs - SENT_AT_PRECISION_MS;
    if (sureDelayMs > 0 && timing.arrivedAt - sureDelayMs < shownAt) return false;
    const last = this.#lastAnswer;
    if (!last) return true;
    const gaps = [timing.arrivedAt - last.arrivedAt];
    if (timing.sentAt !== undefined && last.sentAt !== undefined) gaps.push(timing.sentAt - last.sentAt);
    return Math.min(...gaps) > LIMITS.repeatedAnswerMs;
  }
}

/** Whether a message waited somewhere on its way, as after downtime. */
export function isLate(sentAt: number | undefined, arrivedAt: number = Date.now()): boolean {
  return sentAt !== undefined && arrivedAt - sentAt > LIMITS.lateMs;
}
