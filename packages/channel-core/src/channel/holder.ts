import { isCofferError } from "@coffer/agent-registry";
import type { AdapterHost, Receipt } from "../adapter/channel-adapter.ts";
import type { ChannelContext, HeldContext } from "../context.ts";
import { Caller } from "../delivery/caller.ts";
import { Outbox } from "../delivery/outbox.ts";
import { Roster } from "../intake/roster.ts";
import type { Change } from "../store/change.ts";
import type { Lease, LeaseObserver } from "../store/store.ts";
import { Serial } from "../support/serial.ts";
import { deferred, within } from "../support/waiting.ts";
import type { ChannelHealth } from "../switchboard-types.ts";
import { BackgroundWork } from "../turns/background-work.ts";
import { Lanes } from "../turns/lanes.ts";
import { announceGap, applyWork } from "./apply-work.ts";
import { inBackground, keepTidy } from "./housekeeping.ts";
import { Inbox } from "./inbox.ts";
import { Journal } from "./journal.ts";
import { Listener } from "./listener.ts";
import type { Work } from "./work.ts";

const END_TURNS_MS = 5500;
const FLUSH_MS = 1500;
const RELEASE_MS = 500;
const DATABASE_AWAY = "The database does not answer. Nothing is acknowledged until it is back.";

/** What is wrong, by where it went wrong. */
interface Problems {
  credentials?: string;
  lease?: string;
  store?: string;
  platform?: string;
}

/** Everything that one instance runs for a channel while it holds the channel's lease. */
export class Holder implements LeaseObserver {
  readonly context: HeldContext;
  readonly inbox: Inbox;
  readonly #lease: Lease;
  readonly #caller: Caller;
  readonly #lanes: Lanes;
  readonly #listener: Listener | undefined;
  readonly #onHealth: () => void;
  readonly #lost = deferred();
  readonly #problems: Problems = {};
  readonly #underWay = new Map<string, Promise<Receipt>>();
  readonly #revoked = new Set<string>();
  #phase: "loading" | "serving" | "stopping" = "loading";
  #connected = false;
  #tidyTimer: NodeJS.Timeout | undefined;

  /** With no `host` it only does an operator's work: it neither listens, sends nor runs turns. */
  constructor(channel: ChannelContext, lease: Lease, host: AdapterHost | undefined, onHealth: () => void) {
    const journal = new Journal(lease, {
      committed: (change) => this.#follow(change),
      outage: (error) => this.#report("store", error),
      leaseLost: () => this.lost(),
    });
    const unauthorized = (error: unknown): void => this.#report("credentials", error);
    this.#lease = lease;
    this.#onHealth = onHealth;
    this.#caller = new Caller(channel, journal, unauthorized);
    const roster = new Roster();
    this.context = {
      ...channel,
      journal,
      roster,
      outbox: new Outbox(channel, journal, this.#caller),
      background: new BackgroundWork(channel),
      decisions: new Serial(),
      commanding: new Set(),
      mayStartTurns: () => this.#phase === "serving" && roster.enabled,
    };
    this.#lanes = new Lanes(this.context);
    this.inbox = new Inbox(this.context, (work) => this.perform(work), host !== undefined);
    this.#listener =
      host &&
      new Listener(channel, host, {
        connected: () => this.#onConnected(),
        failed: (error) => this.#report("platform", error),
        unauthorized,
      });
  }

  get whenLost(): Promise<void> {
    return this.#lost.promise;
  }

  get isServing(): boolean {
    return this.#phase === "serving" && !this.#problems.lease;
  }

  get health(): Omit<ChannelHealth, "name"> {
    const { credentials, lease, store, platform } = this.#problems;
    if (lease ?? store) return { state: "retrying", problem: store ?? lease };
    if (!this.context.roster.enabled) return { state: "disabled" };
    if (credentials) return { state: "failed", problem: credentials };
    if (platform) return { state: "retrying", problem: platform };
    return { state: this.#connected ? "running" : "starting" };
  }

  /** Reads the channel's state, takes up what the last holder left, and starts serving. */
  async start(): Promise<void> {
    const { store, name, roster, outbox } = this.context;
    const [summary, peers, codes] = await Promise.all([
      store.summary(name),
      store.peers(name),
      store.codes(name),
    ]);
    roster.enabled = summary.enabled;
    for (const peer of peers) roster.apply({ type: "peer-added", peer });
    for (const code of codes) roster.apply({ type: "code-added", code });
    if (!this.#listener) return this.inbox.read();

    await outbox.recover(await store.outbox(name), (peerId) => roster.peer(peerId) !== undefined);
    await this.#lanes.recover(await store.openTurns(name));
    await this.inbox.read();
    if (this.#phase !== "loading") return;
    this.#phase = "serving";
    // Word of anything that came during the first reading was not heeded.
    this.inboxChanged();
    this.#lanes.wake();
    this.#adjust();
    this.#tidyTimer = keepTidy(this.context, () => {
      this.#lanes.forgetIdle();
      this.#caller.forgetExpired();
    });
  }

  /** Does the work once, however often it is given. */
  perform(work: Work): Promise<Receipt> {
    const receipt =
      this.#underWay.get(work.id) ??
      applyWork(this.context, this.#lanes, work)
        .catch((error: unknown) =>
          isCofferError(error, "DUPLICATE_EVENT") ? "taken" : Promise.reject(error),
        )
        .finally(() => this.#underWay.delete(work.id));
    this.#underWay.set(work.id, receipt);
    return receipt;
  }

  /** Ends turns as interrupted, and gives their summaries a moment to leave. */
  async stop(): Promise<void> {
    this.#phase = "stopping";
    clearInterval(this.#tidyTimer);
    await within(END_TURNS_MS, Promise.all([this.#listener?.stop(), this.#lanes.interruptAll()]));
    if (!this.#caller.isSuspended) await within(FLUSH_MS, this.context.outbox.drained());
    this.#close();
    await within(
      RELEASE_MS,
      this.#lease.release().catch(() => {}),
    );
  }

  suspended(): void {
    this.#report("lease", DATABASE_AWAY);
  }

  resumed(): void {
    this.#report("lease");
  }

  lost(): void {
    this.#phase = "stopping";
    this.#close();
    this.#lost.resolve();
  }

  inboxChanged(): void {
    if (this.#phase === "serving") void this.inbox.read();
  }

  #close(): void {
    this.context.journal.close();
    this.#caller.close();
    this.#lanes.close();
  }

  /** Lets memory follow a change that has been committed. */
  #follow(change: Change): void {
    const { roster, outbox, events } = this.context;
    roster.apply(change);
    if (change.type === "outbox-added") outbox.add(change.entry);
    else if (change.type === "audited") events.emit("audit", change.event);
    else if (change.type === "peer-removed") this.#revoke(change.id);
    else if (change.type === "channel-enabled") {
      // Enabling is also how an operator has a failed channel try again.
      this.#problems.credentials = undefined;
      this.#lanes.wake();
      this.#adjust();
    }
  }

  /** The peers that one commit removes are dealt with in one pass over the lanes. */
  #revoke(peerId: string): void {
    if (this.#revoked.add(peerId).size > 1) return;
    queueMicrotask(() => {
      this.context.outbox.discard(this.#revoked);
      this.#lanes.revoke(this.#revoked);
      this.#revoked.clear();
    });
  }

  #report(where: keyof Problems, error?: unknown): void {
    this.#problems[where] = error === undefined ? undefined : this.context.describe(error);
    this.#adjust();
  }

  /** Listens and sends exactly when the channel's state allows. */
  #adjust(): void {
    if (this.#phase !== "serving") return;
    const { credentials, lease } = this.#problems;
    if (credentials) this.#caller.suspend();
    else this.#caller.resume();
    if (this.context.roster.enabled && !credentials && !lease) this.#listener?.start();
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
    if (this.context.adapter.dropsMissedEvents) inBackground(this.context, announceGap(this.context));
  }
}
