/** A few failures in a row are routine, and are retried without anyone noticing. */
const FAILURES_BEFORE_REPORTING = 3;
const CHATS_NAMED = 3;

/** Why messages are not reaching a chat. */
export interface ChatProblem {
  readonly chatId: string;
  readonly cause: string;
  /** False when the platform refuses them, as when the bot is blocked. */
  readonly isRetrying: boolean;
}

/** The chats that messages do not reach at present, for the channel's status. */
export class SendFailures {
  readonly #chats = new Map<string, ChatProblem & { readonly count: number }>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get problems(): ChatProblem[] {
    return [...this.#chats.values()].filter(({ count }) => count >= FAILURES_BEFORE_REPORTING);
  }

  /** A failure that `isFinal` is reported at once. */
  failed(problem: ChatProblem, isFinal = false): void {
    const count = (this.#chats.get(problem.chatId)?.count ?? 0) + (isFinal ? FAILURES_BEFORE_REPORTING : 1);
    this.#chats.set(problem.chatId, { ...problem, count });
    if (count >= FAILURES_BEFORE_REPORTING) this.#onChange();
  }

  /** The chat has taken a message, or nothing more is being sent to it. */
  clear(chatId: string): void {
    if (this.#chats.delete(chatId)) this.#onChange();
  }
}

/** One sentence for each of the first few problems. `nameOf` says who is in a chat. */
export function describeProblems(
  problems: readonly ChatProblem[],
  nameOf: (chatId: string) => string,
): string {
  const named = problems
    .slice(0, CHATS_NAMED)
    .map(({ chatId, cause }) => `Messages do not reach ${nameOf(chatId)}: ${cause}`);
  const others = problems.length - named.length;
  return [...named, ...(others > 0 ? [`So it is for ${others} more.`] : [])].join(" ");
}
