import { once } from "node:events";
import type { AdapterHost } from "../adapter/host.ts";
import type { CommandTable } from "../commands/table.ts";
import { Committer } from "../commit/committer.ts";
import { Roster } from "../commit/roster.ts";
import { Schedules } from "../commit/schedules.ts";
import { Outbox } from "../delivery/outbox.ts";
import { PlatformClient } from "../delivery/platform-client.ts";
import { describeProblems, SendFailures } from "../delivery/send-failures.ts";
import type { ChannelHealth } from "../settings/events.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { Lease, LeaseObserver } from "../store/store.ts";
import { excerpt } from "../support/clean.ts";
import { deferred, within } from "../support/waiting.ts";
import type { TurnGate } from "../turns/lane.ts";
import { Lanes } from "../turns/lanes.ts";
import { announceGap, announceUnreadable, keepTidy } from "./housekeeping.ts";
import { Inbox } from "./inbox.ts";
import { Jobs } from "./jobs.ts";
import { Listener } from "./listener.ts";
import { Scheduler } from "./scheduler.ts";

const END_TURNS_MS = 5500;
const FLUSH_MS = 1500;
const RELEASE_MS = 500;
/** The messages that waited for a start go before the turns that are only expected. */
const EXPECT_AFTER_MS = 500;
const DATABASE_AWAY = "The database does not answer. Nothing is acknowledged until it is back.";

/** What is wrong, by where it went wrong. */
interface Problems {
  credentials?: string;
  lease?: string;
  store?: string;
  platform?: string;
}

/** Everything that one instance runs for a channel while it is the channel's leader. */
export class ActiveChannel implements LeaseObserver {
  readonly committer: Committer;
  readonly roster = new Roster();
  readonly schedules = new Schedules();
  readonly jobs: Jobs;
  readonly inbox: Inbox;
  readonly #settings: ChannelSettings;
  readonly #lease: Lease;
  readonly #client: PlatformClient;
  readonly #outbox: Outbox;
  readonly #lanes: Lanes;
  readonly #scheduler: Scheduler;
  readonly #listener: Listener | undefined;
  readonly #onHealth: () => void;
  readonly #lost = deferred<string | undefined>();
  readonly #problems: Problems = {};
  readonly #sendFailures = new SendFailures(() => this.#onHealth());
  #phase: "loading" | "serving" | "stopping" = "loading";
  /** How many callers are holding back new turns. */
  #holds = 0;
  #connected = false;
  #tidyTimer: NodeJS.Timeout | undefined;

  /** With no `host` it only does an operator's jobs: it neither listens, sends nor runs turns. */
  constructor(
    settings: ChannelSettings,
    commands: CommandTable,
    lease: Lease,
    host: AdapterHost | undefined,
    onHealth: () => void,
  ) {
    const unauthorized = (error: unknown): void => this.#report("credentials", error);
    this.#settings = settings;
    this.#lease = lease;
    this.#onHealth = onHealth;
    this.committer = new Committer(lease, {
      outage: (error) => this.#report("store", error),
      leaseLost: () => this.lost(),
    });
    this.#client = new PlatformClient(settings, this.committer, this.#sendFailures, unauthorized);
    this.#outbox = new Outbox(settings, this.committer, this.roster, this.#client);
    const parts = {
      settings,
      committer: this.committer,
      roster: this.roster,
      schedules: this.schedules,
      outbox: this.#outbox,
    };
    this.#lanes = new Lanes(parts, () => this.#turnGate());
    this.#scheduler = new Scheduler(parts, this.#lanes);
    this.jobs = new Jobs(parts, commands, this.#lanes, this.#scheduler, () => this.#onSwitch());
    this.roster.onAccessNarrowed = () => void this.#reviewAccess();
    this.inbox = new Inbox(settings, this.committer, this.jobs, host !== undefined);
    const historyUnreadable = (chatId: string, error: unknown): void =>
      announceUnreadable(this.roster, this.#lanes, chatId, error);
    this.#listener =
      host &&
      new Listener(
        settings,
        commands,
        { ...host, historyUnreadable },
        {
          connected: () => this.#onConnected(),
          failed: (error) => this.#report("platform", error),
          unauthorized,
        },
      );
  }

  /** Resolves with the reason, if the store gave one. */
  get whenLost(): Promise<string | undefined> {
    return this.#lost.promise;
  }

  get isServing(): boolean {
    return this.#phase === "serving" && !this.#problems.lease;
  }

  get health(): Omit<ChannelHealth, "name"> {
    const { credentials, lease, store, platform } = this.#problems;
    if (lease ?? store) return { state: "retrying", problem: store ?? lease, failing: "store" };
    if (!this.roster.enabled) return { state: "disabled" };
    if (credentials) return { state: "failed", problem: credentials };
    if (platform) return { state: "retrying", problem: platform };
    const state = this.#connected ? "running" : "starting";
    const unreached = this.#sendFailures.problems.filter(
      ({ chatId }) => this.roster.peersIn(chatId).length > 0,
    );
    if (unreached.length === 0) return { state };
    const problem = describeProblems(unreached, (chatId) => this.#nameOf(chatId));
    const isRetrying = unreached.some((chat) => chat.isRetrying);
    return isRetrying ? { state: "retrying", problem, failing: "sends" } : { state, problem };
  }

  /** Reads the channel's state, takes up what the last leader left, and starts serving. */
  async start(): Promise<void> {
    const { store, name } = this.#settings;
    await Promise.all([this.roster.load(this.#settings), this.#scheduler.load()]);
    if (!this.#listener) return this.inbox.read();

    await this.jobs.reviewAccess();
    await this.#outbox.recover(await store.outbox(name));
    await this.#lanes.recover(await store.openTurns(name));
    await this.inbox.read();
    if (this.#phase !== "loading") return;
    this.#phase = "serving";
    // A notification that came during the first reading was not heeded.
    this.inboxChanged();
    this.#lanes.wake();
    this.#adjust();
    this.#expectRecent();
    this.#tidyTimer = keepTidy(
      this.#settings,
      this.roster,
      () => this.#connected,
      () => {
        this.#lanes.forgetIdle();
        this.#client.forgetExpired();
      },
    );
  }

  /** Ends turns as interrupted, and gives their summaries a moment to leave. */
  async stop(): Promise<void> {
    this.#phase = "stopping";
    this.#scheduler.stop();
    clearInterval(this.#tidyTimer);
    await within(END_TURNS_MS, Promise.all([this.#listener?.stop(), this.#lanes.interruptAll("restart")]));
    if (!this.#client.isSuspended) await within(FLUSH_MS, this.#outbox.drained());
    this.#close();
    const released = this.#lease.release().catch(() => {});
    await within(RELEASE_MS, released);
  }

  get runningTurns(): number {
    return this.#lanes.runs.length;
  }

  /** Starts no turn until the signal aborts. It resolves once the running ones have ended, or on that abort. */
  async finishTurns(until: AbortSignal): Promise<void> {
    if (until.aborted) return;
    this.#holds++;
    const resumed = once(until, "abort").then(() => {
      this.#holds--;
      this.#lanes.wake();
    });
    await Promise.race([this.#lanes.finishAll(), resumed]);
  }

  /** Follows settings that have changed in place. Turns and unsent messages go on, with a new adapter too. */
  async settingsChanged(hasNewAdapter: boolean): Promise<void> {
    this.#client.readLimits();
    this.#expectRecent();
    if (hasNewAdapter) {
      void this.#listener?.stop();
      this.#connected = false;
      this.#problems.credentials = undefined;
      this.#problems.platform = undefined;
    }
    this.#adjust();
    await this.#reviewAccess();
  }

  suspended(): void {
    this.#report("lease", DATABASE_AWAY);
  }

  resumed(): void {
    this.#report("lease");
  }

  lost(reason?: string): void {
    this.#phase = "stopping";
    this.#close();
    this.#lost.resolve(reason);
  }

  inboxChanged(): void {
    if (this.#phase === "serving") void this.inbox.read();
  }

  #reviewAccess(): Promise<void> {
    return this.jobs
      .reviewAccess()
      .catch((error: unknown) => this.#settings.report("Pairings could not be revoked", error));
  }

  #expectRecent(): void {
    setTimeout(() => {
      // If the store is away, the turns will only start more slowly.
      if (this.#turnGate() === "open") this.#lanes.expectRecent().catch(() => {});
    }, EXPECT_AFTER_MS).unref();
  }

  #turnGate(): TurnGate {
    if (this.#phase !== "serving" || !this.roster.enabled) return "closed";
    return this.#holds > 0 ? "draining" : "open";
  }

  #close(): void {
    this.#scheduler.stop();
    this.committer.close();
    this.#lanes.close();
  }

  #nameOf(chatId: string): string {
    const names = this.roster.peersIn(chatId).flatMap((peer) => this.roster.person(peer).name ?? []);
    return names.length > 0 ? `${excerpt(names.join(", "), 80)} (chat ${chatId})` : `chat ${chatId}`;
  }

  #onSwitch(): void {
    // Nobody could stop these turns, or answer them, while the channel takes no messages.
    if (!this.roster.enabled) void this.#lanes.interruptAll("disabled");
    // Enabling is also how an operator has a failed channel try again.
    this.#problems.credentials = undefined;
    this.#lanes.wake();
    this.#adjust();
  }

  #report(where: keyof Problems, error?: unknown): void {
    this.#problems[where] = error === undefined ? undefined : this.#settings.describe(error);
    this.#adjust();
  }

  /** Listens and sends exactly when the channel's state allows. */
  #adjust(): void {
    if (this.#phase !== "serving") return;
    const { credentials, lease } = this.#problems;
    if (this.roster.enabled) this.#scheduler.start();
    else this.#scheduler.stop();
    if (credentials) this.#client.suspend();
    else this.#client.resume();
    if (this.roster.enabled && !credentials && !lease) this.#listener?.start();
    else {
      void this.#listener?.stop();
      this.#connected = false;
      this.#problems.platform = undefined;
    }
    this.#onHealth();
  }

  #onConnected(): void {
    this.#connected = true;
    this.#report("platform");
    if (this.#settings.adapter.dropsMissedEvents) announceGap(this.roster, this.#lanes);
  }
}
