import { setMaxListeners } from "node:events";
import { CofferError, isCofferError } from "@coffer/agent-registry";
import { v7 as newId } from "uuid";
import type { Envelope } from "../adapter/envelope.ts";
import type { AdapterHost, PairedChat, Receipt } from "../adapter/host.ts";
import type { CommandTable } from "../commands/table.ts";
import { isLeaseLost, isOutage, outagePause } from "../commit/committer.ts";
import { Roster, type RosterView } from "../commit/roster.ts";
import { Gate, isForCoffer } from "../intake/gate.ts";
import type { InboxJob, JobOf } from "../intake/inbox-job.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { Peer } from "../store/records.ts";
import { Serial } from "../support/serial.ts";
import { pause, retry } from "../support/waiting.ts";
import type { ActiveChannel } from "./active-channel.ts";
import { adapterState } from "./adapter-state.ts";
import { submitJob } from "./inbox.ts";
import { LeaderElection } from "./leader-election.ts";
import { restoredAt } from "./restore.ts";

const LEADER_WAIT_MS = 5000;
const LEADER_POLL_MS = 20;

/** A channel's front door on this instance. Jobs go to its leader: directly, or through the inbox. */
export class Channel {
  readonly settings: ChannelSettings;
  readonly election: LeaderElection;
  readonly host: AdapterHost;
  readonly #commands: CommandTable;
  readonly #gate: Gate;
  /** A message that is not taken comes again, and those behind it must not get ahead meanwhile. */
  readonly #chats = new Serial({ failTogether: true });
  readonly #delayed = new Serial();
  readonly #storedRoster: RosterView;
  /** It aborts as this instance stops. */
  #started: AbortSignal | undefined;
  #attachment: AbortController | undefined;

  constructor(settings: ChannelSettings, commands: CommandTable) {
    const { store, name, logger } = settings;
    this.settings = settings;
    this.#commands = commands;
    this.#gate = new Gate(settings, commands);
    this.#storedRoster = {
      peersIn: (chatId) => store.peers(name, chatId),
      codes: () => store.codes(name),
      isPaired: async (key) => (await new Roster().load(settings)).isPaired(key),
    };
    this.host = {
      receive: (envelope) => this.#receive(envelope),
      chatMoved: (from, to) => this.#chats.run(to, () => this.#moveChat(from, to)),
      connected: () => {},
      pairedChats: () => this.#pairedChats(),
      // An adapter saves its state as it winds down, when the channel no longer takes messages.
      state: adapterState(
        settings,
        async (job) => void (await (this.election.active?.jobs.run(job) ?? this.perform(job))),
      ),
      logger,
    };
    this.election = new LeaderElection(settings, commands, this.host);
  }

  async start(): Promise<void> {
    const signal = await this.election.start();
    if (!signal) return;
    this.#started = signal;
    this.#attach();
  }

  async settingsChanged(hasNewAdapter: boolean): Promise<void> {
    if (hasNewAdapter) this.#attach();
    await this.election.active?.settingsChanged(hasNewAdapter);
  }

  /** Starts no turn until the signal aborts, and resolves once the running ones have ended. */
  async finishTurns(until: AbortSignal): Promise<void> {
    await this.election.active?.finishTurns(until);
  }

  /** From memory on the leader, and from the store anywhere else. */
  async roster(): Promise<Roster> {
    return this.election.serving?.roster ?? new Roster().load(this.settings);
  }

  /** Resolves once the leader has done the job, or, if the leader is slow, once it is safe in the inbox. */
  async perform(job: InboxJob): Promise<void> {
    const { store, name } = this.settings;
    const active = this.election.serving;
    if (active) return void (await active.jobs.run(job));
    await this.#submit(job);
    if (!this.election.isStarted && (await this.election.borrow())) return;
    const patience = AbortSignal.timeout(LEADER_WAIT_MS);
    while (!patience.aborted && !(await store.wasReceived(name, job.id)))
      await pause(LEADER_POLL_MS, patience);
  }

  async #receive(envelope: Envelope): Promise<Receipt> {
    // The chat is freed once its message has a place in line, not once it is stored.
    const { receipt } = await this.#chats.run(envelope.chatId, () => this.#admit(envelope));
    return receipt;
  }

  async #admit(envelope: Envelope): Promise<{ receipt: Receipt | Promise<Receipt> }> {
    const { store, name } = this.settings;
    const active = this.election.serving;
    if (active?.inbox.reading) await active.inbox.reading;
    if (!(active?.roster ?? (await store.summary(name))).enabled) {
      throw new CofferError("CHANNEL_DISABLED", `The channel ${name} is disabled, so it takes no messages.`);
    }
    const jobs = await this.#gate.judge(envelope, active?.roster ?? this.#storedRoster);
    const job = jobs.pop();
    for (const first of jobs) await (active ? active.jobs.run(first) : this.#submit(first));
    if (!job) return { receipt: "passed" };
    if (active && job.type === "message") return { receipt: this.#take(active, job) };
    // The chat's next message must find the pairing done.
    await (active || job.type === "redeem" ? this.perform(job) : this.#submit(job));
    return { receipt: this.#expectedReceipt(job) };
  }

  /**
   * A platform delivers no more until its batch is acknowledged. So a message that must wait for a slow
   * agent is stored in the inbox meanwhile, and acknowledged from there.
   */
  #take(active: ActiveChannel, job: JobOf<"message">): Promise<Receipt> {
    return new Promise((resolve, reject) => {
      const acknowledgeEarly = (): void => {
        const stored = this.#delayed.run(job.peerId, () =>
          active.committer.waitOutOutage(() => this.#submit(job)),
        );
        // If this fails, the message's own commit gives the answer.
        stored.then(() => resolve(this.#expectedReceipt(job))).catch(() => {});
      };
      active.jobs.run(job, acknowledgeEarly).then(resolve, reject);
    });
  }

  async #submit(job: InboxJob): Promise<void> {
    // It may wait there for long, and the leader must be able to tell.
    const dated =
      job.type === "message" ? { ...job, envelope: { sentAt: Date.now(), ...job.envelope } } : job;
    await submitJob(this.settings, dated);
    // This instance may have begun to serve meanwhile, and the store's notification could come after the next message.
    this.election.serving?.inboxChanged();
  }

  /** What the leader will make of a job that it has yet to do. */
  #expectedReceipt(job: InboxJob): Receipt {
    if (job.type === "message")
      return isForCoffer(this.settings.adapter, this.#commands, job.envelope) ? "taken" : "passed";
    return job.type === "refuse" ? "passed" : "taken";
  }

  async #pairedChats(): Promise<PairedChat[]> {
    const { store, name } = this.settings;
    const [peers, restored] = await Promise.all([store.peers(name), restoredAt(this.settings)]);
    // History from before a restore may have been answered, so it is not read.
    return chatsOf(peers).map((chat) => ({ ...chat, pairedAt: Math.max(chat.pairedAt, restored) }));
  }

  async #moveChat(from: string, to: string): Promise<void> {
    const roster = this.election.serving?.roster ?? this.#storedRoster;
    if ((await roster.peersIn(from)).length > 0)
      await this.perform({ id: newId(), type: "move-chat", from, to });
  }

  #attach(): void {
    const { adapter } = this.settings;
    this.#attachment?.abort();
    if (!adapter.attach || !this.#started || this.#started.aborted) return;
    this.#attachment = new AbortController();
    const signal = AbortSignal.any([this.#started, this.#attachment.signal]);
    setMaxListeners(0, signal);
    adapter.attach(this.#attachedHost(signal), signal);
  }

  /** The host for `attach`. Its events come only once, so it keeps each until the store takes it. */
  #attachedHost(signal: AbortSignal): AdapterHost {
    const pauseAfter = (error: unknown, failures: number): number | undefined =>
      isLeaseLost(error) || isOutage(error) ? outagePause(failures) : undefined;
    return {
      ...this.host,
      chatMoved: (from, to) => retry(() => this.host.chatMoved(from, to), pauseAfter, signal),
      receive: (envelope) =>
        retry(() => this.host.receive(envelope), pauseAfter, signal).catch((error: unknown) =>
          isCofferError(error, "CHANNEL_DISABLED") ? "passed" : Promise.reject(error),
        ),
    };
  }
}

function chatsOf(peers: readonly Peer[]): PairedChat[] {
  const chats = new Map<string, PairedChat & { senderIds: string[] }>();
  for (const { chatId, chatKind, senderId, pairedAt } of peers.toSorted((a, b) => a.pairedAt - b.pairedAt)) {
    const chat = chats.get(chatId) ?? { chatId, chatKind, pairedAt, senderIds: [] };
    if (senderId !== null) chat.senderIds.push(senderId);
    chats.set(chatId, chat);
  }
  return [...chats.values()];
}
