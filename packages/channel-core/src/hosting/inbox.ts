import type { Json } from "@coffer/agent-registry";
import type { Committer } from "../commit/committer.ts";
import { Draft } from "../commit/draft.ts";
import { type InboxJob, isKnownJob, startsTurn } from "../intake/inbox-job.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { Jobs } from "./jobs.ts";

const PAGE = 200;

/** Leaves a job for whoever leads the channel, now or next. */
export function submitJob({ store, name }: ChannelSettings, job: InboxJob): Promise<void> {
  return store.submit(name, { id: job.id, payload: job as unknown as Json });
}

/** The leader's end of the inbox. */
export class Inbox {
  /** Pending while items are being read and handed on. Newer messages wait for it, to keep their order. */
  reading: Promise<void> | undefined;
  readonly #settings: ChannelSettings;
  readonly #committer: Committer;
  readonly #jobs: Jobs;
  readonly #takesMessages: boolean;
  /** Items that have been handed on or passed over, and are still in the store. */
  readonly #seen = new Set<string>();
  #stale = false;

  constructor(settings: ChannelSettings, committer: Committer, jobs: Jobs, takesMessages: boolean) {
    this.#settings = settings;
    this.#committer = committer;
    this.#jobs = jobs;
    this.#takesMessages = takesMessages;
  }

  read(): Promise<void> {
    this.#stale = true;
    this.reading ??= this.#readAll();
    return this.reading;
  }

  async #readAll(): Promise<void> {
    const { store, name, logger, report } = this.#settings;
    try {
      while (this.#stale) {
        this.#stale = false;
        // Every read begins at the oldest item, so pages double to keep a long backlog's cost linear.
        const limit = PAGE + 2 * this.#seen.size;
        const items = await this.#committer.waitOutOutage(() => store.inbox(name, limit));
        if (items.length === limit) this.#stale = true;
        for (const { id, payload } of items) {
          const job: unknown = payload;
          if (this.#seen.has(id)) continue;
          this.#seen.add(id);
          if (!isKnownJob(job))
            logger.warn(
              { channel: name, job: id },
              "The inbox has a job from a later release. It is kept for that release",
            );
          // Messages keep their order in their lanes, so a slow one need not hold up the rest.
          else if (job.type === "forget" && this.#takesMessages) void this.#handle(job);
          else if (!startsTurn(job)) await this.#handle(job);
          else if (this.#takesMessages) void this.#handle(job);
        }
      }
    } catch (error) {
      report("The inbox could not be read", error);
    }
    this.reading = undefined;
  }

  async #handle(job: InboxJob): Promise<void> {
    const draft = new Draft(this.#settings);
    draft.add({ type: "inbox-handled", id: job.id });
    try {
      await this.#jobs.run(job);
      await this.#committer.commit(draft);
      this.#seen.delete(job.id);
    } catch (error) {
      this.#settings.report("A job in the inbox could not be done", error);
    }
  }
}
