import { CofferError } from "@coffer/agent-registry";
import { v7 as newId } from "uuid";
import type { AdapterHost, Receipt } from "../adapter/channel-adapter.ts";
import type { Envelope } from "../adapter/envelope.ts";
import type { ChannelContext } from "../context.ts";
import { Gate, isForCoffer } from "../intake/gate.ts";
import type { RosterView } from "../intake/roster.ts";
import { Serial } from "../support/serial.ts";
import { pause } from "../support/waiting.ts";
import type { Holder } from "./holder.ts";
import { submitWork } from "./inbox.ts";
import { Tenure } from "./tenure.ts";
import type { Work, WorkOf } from "./work.ts";

/** A message that waits this long for a command is put in the inbox. */
const PARK_AFTER_MS = 500;
const HOLDER_WAIT_MS = 5000;
const HOLDER_POLL_MS = 20;

const notKept = (): Promise<never> => Promise.reject(new Error("This store keeps no state for adapters."));

/** A channel's front door on this instance. Work goes to the holder: directly, or through the inbox. */
export class Channel {
  readonly context: ChannelContext;
  readonly tenure: Tenure;
  readonly host: AdapterHost;
  readonly #gate: Gate;
  /** A message that is not taken comes again, and those behind it must not get ahead meanwhile. */
  readonly #chats = new Serial({ failTogether: true });
  readonly #parking = new Serial();
  readonly #storedRoster: RosterView;

  constructor(context: ChannelContext) {
    const { store, name, logger } = context;
    this.context = context;
    this.#gate = new Gate(context);
    this.#storedRoster = { peersIn: (chatId) => store.peers(name, chatId), codes: () => store.codes(name) };
    this.host = {
      receive: (envelope) => this.#receive(envelope),
      chatMoved: (from, to) => this.#chats.run(to, () => this.#moveChat(from, to)),
      connected: () => {},
      pairedChats: () => store.peers(name),
      state: { get: notKept, entries: notKept, set: notKept, delete: notKept },
      logger,
    };
    this.tenure = new Tenure(context, this.host);
  }

  /** Resolves once the holder has done the work, or, if the holder is slow, once it is safe in the inbox. */
  async perform(work: Work): Promise<void> {
    const { store, name } = this.context;
    const holder = this.#servingHolder();
    if (holder) return void (await holder.perform(work));
    await this.#submit(work);
    if (!this.tenure.isStarted && (await this.tenure.borrow())) return;
    const patience = AbortSignal.timeout(HOLDER_WAIT_MS);
    while (!patience.aborted && !(await store.wasReceived(name, work.id)))
      await pause(HOLDER_POLL_MS, patience);
  }

  async #receive(envelope: Envelope): Promise<Receipt> {
    // The chat is freed once its message has a place in line, not once it is stored.
    const { receipt } = await this.#chats.run(envelope.chatId, () => this.#admit(envelope));
    return receipt;
  }

  async #admit(envelope: Envelope): Promise<{ receipt: Receipt | Promise<Receipt> }> {
    const { store, name } = this.context;
    const holder = this.#servingHolder();
    if (holder?.inbox.reading) await holder.inbox.reading;
    if (!(holder?.context.roster ?? (await store.summary(name))).enabled) {
      throw new CofferError("CHANNEL_DISABLED", `The channel ${name} is disabled, so it takes no messages.`);
    }
    const work = await this.#gate.judge(envelope, holder?.context.roster ?? this.#storedRoster);
    if (!work) return { receipt: "passed" };
    if (holder && work.type === "message") return { receipt: this.#performOrPark(holder, work) };
    // The chat's next message must find the pairing done.
    await (holder || work.type === "redeem" ? this.perform(work) : this.#submit(work));
    return { receipt: this.#expectedReceipt(work) };
  }

  async #submit(work: Work): Promise<void> {
    await submitWork(this.context, work);
    // This instance may have begun to serve meanwhile, and the store's own word could come after the next message.
    this.#servingHolder()?.inboxChanged();
  }

  /** What the holder will make of work that it has yet to do. */
  #expectedReceipt(work: Work): Receipt {
    if (work.type === "message") return isForCoffer(this.context, work.envelope) ? "taken" : "passed";
    return work.type === "refuse" ? "passed" : "taken";
  }

  /** A platform delivers no more until its batch is acknowledged, so one slow message must not hold that up. */
  #performOrPark(holder: Holder, work: WorkOf<"message">): Promise<Receipt> {
    return new Promise((resolve, reject) => {
      const park = (): void => {
        // Where it is the database that is slow, one more write would only make it slower.
        if (!holder.context.commanding.has(work.peerId)) return void timer.refresh();
        this.#parking
          .run(work.peerId, () => holder.context.journal.patiently(() => submitWork(this.context, work)))
          .then(
            () => resolve(this.#expectedReceipt(work)),
            // The holder's own attempt then gives the answer.
            () => {},
          );
      };
      const timer = setTimeout(park, PARK_AFTER_MS);
      holder
        .perform(work)
        .finally(() => clearTimeout(timer))
        .then(resolve, reject);
    });
  }

  async #moveChat(from: string, to: string): Promise<void> {
    const roster = this.#servingHolder()?.context.roster ?? this.#storedRoster;
    if ((await roster.peersIn(from)).length > 0)
      await this.perform({ id: newId(), type: "move-chat", from, to });
  }

  #servingHolder(): Holder | undefined {
    const { holder } = this.tenure;
    return holder?.isServing ? holder : undefined;
  }
}
