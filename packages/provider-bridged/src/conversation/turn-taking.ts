import {
  type HostTool,
  isCofferError,
  type Language,
  type Owner,
  type Translated,
  type TurnEvent,
  type TurnRequest,
} from "@coffer/agent-registry";
import type { BridgeOptions } from "../bridge-options.ts";
import { isMember } from "../members/member.ts";
import { type Asker, askerOf } from "./asker.ts";
import { notices } from "./notices.ts";
import { Turn } from "./turn.ts";
import { type Emit, streamTurn } from "./turn-stream.ts";

const NOBODY: Owner = { approve: async () => false, ask: async () => undefined };

/** What turn-taking needs of a conversation's session. */
interface Speaker {
  /** Keeps the session from being evicted until the returned function is first called. */
  hold(): () => void;
  /** Ends all its work, and with it the open turns. */
  close(): Promise<void>;
}

interface Steerable {
  readonly turn: Turn;
  /** Set while the turn is on its way to the CLI. It resolves once the CLI has it. */
  sending?: Promise<unknown>;
  readonly steers: Promise<boolean>[];
}

/**
 * Keeps the turns of one conversation apart, and finds the owner for the CLI's requests. A CLI may
 * begin a turn or need an approval at any moment, while the core reads one stream at a time.
 */
export class TurnTaking implements Asker {
  /** Give it to each hold for background work. It is set only for a member, whose work gives way to others. */
  readonly displaced: (() => void) | undefined;
  readonly #speaker: Speaker;
  readonly #permissions: BridgeOptions["permissions"];
  /** The open turns, each with the function that releases its hold on the session. */
  readonly #open = new Map<Turn, () => void>();
  /** A new session is held until its first turn. */
  #releaseFirstHold: () => void;
  /** Requests that have no owner to go to yet. */
  readonly #waiting = new Set<(owner: Owner) => void>();
  #conversation: TurnRequest["conversation"];
  /** The owner of the stream that the core is reading, if it is reading one. */
  #present: Owner | undefined;
  #unprompted: { readonly turn: Turn; handOver(): void } | undefined;
  #tools: readonly HostTool[] = [];
  #ending: Error | undefined;
  #language: Language | undefined;
  /** Plan mode asks the owner even under `permissions: allow`. */
  #planning = false;
  /** The turn whose stream the core is reading. */
  #steerable: Steerable | undefined;

  constructor(speaker: Speaker, request: TurnRequest, permissions: BridgeOptions["permissions"]) {
    this.#speaker = speaker;
    this.#conversation = request.conversation;
    this.#language = request.language;
    this.#permissions = permissions;
    this.#releaseFirstHold = speaker.hold();
    this.displaced = isMember(request) ? () => this.#announce(notices.displaced) : undefined;
  }

  /** Lets go of the hold that a new session has, until the returned function is called. */
  standBy(): () => void {
    this.#releaseFirstHold();
    return () => {
      if (!this.#ending) this.#releaseFirstHold = this.#speaker.hold();
    };
  }

  /** Runs the turn that `begin` starts, after any turn that the CLI is taking by itself. */
  async prompted(request: TurnRequest, emit: Emit, begin: (turn: Turn) => Promise<void>): Promise<void> {
    this.#conversation = request.conversation;
    this.#language = request.language;
    this.#planning = request.planning ?? false;
    this.#tools = request.tools ?? [];
    const turn = this.#openTurn(emit);
    this.#releaseFirstHold();
    const send = async () => {
      // The core plays that turn only after this one, so meanwhile its requests come to this owner.
      while (this.#unprompted && !this.#unprompted.turn.over) await this.#unprompted.turn.ended;
      if (!turn.over) await begin(turn).catch((error: Error) => turn.end(error));
    };
    const error = await this.#attend(request.owner, () => this.#follow(turn, send()));
    if (error) throw error;
  }

  /**
   * Calls `give` once the CLI has the running turn, and resolves false if there is none. `give` resolves to
   * whether the CLI took the words into that turn. The turn's stream stays open until it has settled.
   */
  steer(give: (turn: Turn) => Promise<boolean>): Promise<boolean> {
    if (!this.#steerable) return Promise.resolve(false);
    const { turn, sending, steers } = this.#steerable;
    const now = async () => !turn.over && give(turn);
    // No wait where none is needed: words that come just before a denial must reach the CLI before it.
    const outcome = (sending ? sending.then(now) : now()).catch(() => false);
    steers.push(outcome);
    return outcome;
  }

  /** Opens a turn that the CLI began by itself. The core hears of it once it has something to show. */
  unprompted(): Turn {
    const buffered: TurnEvent[] = [];
    let reader: Emit | undefined;
    let handedOver = false;
    const play = async (emit: Emit, owner: Owner) => {
      reader = emit;
      for (const event of buffered.splice(0)) emit(event);
      const error = await (turn.over ? turn.ended : this.#attend(owner, () => this.#follow(turn)));
      if (error) throw error;
    };
    const handOver = () => {
      if (handedOver) return;
      handedOver = true;
      this.#takeTurn(play, () => !turn.over);
    };
    const turn = this.#openTurn((event) => {
      if (reader) reader(event);
      else buffered.push(event);
      handOver();
    });
    void turn.ended.then((error) => error && !isCofferError(error, "AGENT_STOPPED") && handOver());
    this.#unprompted = { turn, handOver };
    return turn;
  }

  /** Fails the open turns, and any later one, and lets go of its holds: the session is over. */
  end(error: Error): void {
    this.#ending ??= error;
    for (const [turn, release] of this.#open) {
      turn.end(error);
      release();
    }
    this.#releaseFirstHold();
    this.#seat(NOBODY);
  }

  approve: Asker["approve"] = async (request, withdrawn) =>
    (this.#permissions === "allow" && !this.#planning) ||
    this.#consult((owner) => owner.approve(request, withdrawn), withdrawn);

  ask: Asker["ask"] = (question, withdrawn) =>
    this.#consult((owner) => owner.ask(question, withdrawn), withdrawn);

  reviewPlan: Asker["reviewPlan"] = async (plan, withdrawn) => {
    const review = await this.#consult((owner) => owner.reviewPlan(plan, withdrawn), withdrawn);
    if (review.approved) this.#planning = false;
    return review;
  };

  /** The host's tools. Like the owner, they can be reached only within a turn. */
  tools(): Promise<readonly HostTool[]> {
    return this.#consult(async () => this.#tools);
  }

  /** Lets the turn be steered until it ends, and resolves to its error if it failed. */
  async #follow(turn: Turn, sending?: Promise<void>): Promise<Error | undefined> {
    const steerable: Steerable = { turn, steers: [] };
    steerable.sending = (sending && Promise.race([sending, turn.ended]))?.then(() => {
      steerable.sending = undefined;
    });
    this.#steerable = steerable;
    const error = await turn.ended;
    await Promise.all(steerable.steers);
    if (this.#steerable === steerable) this.#steerable = undefined;
    return error;
  }

  #announce(words: Translated): void {
    const turn = this.unprompted();
    turn.notice(words);
    turn.end();
  }

  #openTurn(emit: Emit): Turn {
    const turn = new Turn(emit, this.#language);
    const release = this.#speaker.hold();
    this.#open.set(turn, release);
    void turn.ended.then(() => {
      this.#open.delete(turn);
      release();
    });
    if (this.#ending) turn.end(this.#ending);
    return turn;
  }

  async #attend<T>(owner: Owner, work: () => Promise<T>): Promise<T> {
    this.#present = owner;
    this.#seat(owner);
    try {
      return await work();
    } finally {
      if (this.#present === owner) this.#present = undefined;
    }
  }

  #seat(owner: Owner): void {
    for (const receive of this.#waiting) receive(owner);
  }

  #consult<T>(ask: (owner: Asker) => Promise<T>, withdrawn?: AbortSignal): Promise<T> {
    const question = (owner: Owner) => ask(askerOf(owner, this.#language));
    if (this.#ending || withdrawn?.aborted) return question(NOBODY);
    if (this.#present) return question(this.#present);
    let receive = (_owner: Owner) => {};
    const answer = new Promise<Owner>((resolve) => {
      receive = (owner) => {
        this.#waiting.delete(receive);
        resolve(owner);
      };
    }).then(question);
    this.#waiting.add(receive);
    withdrawn?.addEventListener("abort", () => receive(NOBODY));
    if (this.#unprompted && !this.#unprompted.turn.over) {
      this.#unprompted.handOver();
    } else {
      // A sub-agent is asking between turns, and the owner can be reached only within one.
      this.#takeTurn(async (_emit, owner) => {
        receive(owner);
        await answer;
      });
    }
    return answer;
  }

  #takeTurn(play: (emit: Emit, owner: Owner) => Promise<void>, isRunning = () => true): void {
    const stop = () => {
      if (isRunning()) void this.#speaker.close();
    };
    this.#conversation.takeTurn(({ signal, owner, tools = [] }) => {
      this.#tools = tools;
      if (signal.aborted) stop();
      return streamTurn(signal, (emit, stopped) => {
        stopped.addEventListener("abort", stop);
        return play(emit, owner);
      });
    });
  }
}
