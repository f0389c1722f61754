import type { Json } from "@coffer/agent-registry";
import type { ChannelContext, HeldContext } from "../context.ts";
import { Draft } from "./draft.ts";
import { isLeaseLost } from "./journal.ts";
import type { Work } from "./work.ts";

const PAGE = 200;

/** Leaves work for whoever holds the channel, now or next. */
export function submitWork({ store, name }: ChannelContext, work: Work): Promise<void> {
  return store.submit(name, { id: work.id, payload: work as unknown as Json });
}

/** The holder's end of the inbox. */
export class Inbox {
  /** Pending while items are being read and handed on. Newer messages wait for it, to keep their order. */
  reading: Promise<void> | undefined;
  readonly #context: HeldContext;
  readonly #perform: (work: Work) => Promise<unknown>;
  readonly #takesMessages: boolean;
  /** Items that have been handed on or passed over, and are still in the store. */
  readonly #seen = new Set<string>();
  #stale = false;

  constructor(context: HeldContext, perform: (work: Work) => Promise<unknown>, takesMessages: boolean) {
    this.#context = context;
    this.#perform = perform;
    this.#takesMessages = takesMessages;
  }

  read(): Promise<void> {
    this.#stale = true;
    this.reading ??= this.#readAll();
    return this.reading;
  }

  async #readAll(): Promise<void> {
    const { journal, store, name } = this.#context;
    try {
      while (this.#stale) {
        this.#stale = false;
        // Every read begins at the oldest item, so pages double to keep a long backlog's cost linear.
        const limit = PAGE + 2 * this.#seen.size;
        const items = await journal.patiently(() => store.inbox(name, limit));
        if (items.length === limit) this.#stale = true;
        for (const { id, payload } of items) {
          if (this.#seen.has(id)) continue;
          this.#seen.add(id);
          const work = payload as unknown as Work;
          // Messages keep their order in their lanes, so a slow one need not hold up the rest.
          if (work.type !== "message") await this.#handle(work);
          else if (this.#takesMessages) void this.#handle(work);
        }
      }
    } catch (error) {
      this.#report(error);
    }
    this.reading = undefined;
  }

  async #handle(work: Work): Promise<void> {
    const draft = new Draft(this.#context);
    draft.add({ type: "inbox-handled", id: work.id });
    try {
      await this.#perform(work);
      await this.#context.journal.commit(draft);
      this.#seen.delete(work.id);
    } catch (error) {
      this.#report(error);
    }
  }

  #report(error: unknown): void {
    const { logger, describe, name: channel } = this.#context;
    if (!isLeaseLost(error))
      logger.error({ channel, cause: describe(error) }, "Work in the inbox could not be done");
  }
}
