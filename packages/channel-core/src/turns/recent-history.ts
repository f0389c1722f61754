import type { PastTurn } from "@coffer/agent-registry";
import type { Turn } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { RAN } from "../store/turn-facts.ts";
import { agentPrompt } from "./prompt-text.ts";

const MOST_CHARACTERS = 250_000;
const MOST_TURNS = 1000;

/** Reads from the store, however long it is away. */
export interface ReadStore {
  read<Result>(query: (store: Store) => Promise<Result>): Promise<Result>;
}

/** The end of the conversation that a lane's agent last asked about, so that it is read from the store once. */
export class RecentHistory {
  #conversationId: string | undefined;
  #turns: PastTurn[] = [];
  #characters = 0;
  #reachesStart = false;
  #endedTurns = 0;

  async read(lane: ReadStore, conversationId: string, limit: number): Promise<PastTurn[]> {
    if (this.#conversationId === conversationId && (this.#reachesStart || this.#turns.length >= limit)) {
      return this.#turns.slice(Math.max(this.#turns.length - limit, 0));
    }
    const endedBefore = this.#endedTurns;
    const query = { conversationId, states: RAN, limit };
    const turns = (await lane.read((store) => store.turns(query))).map(toPastTurn).reverse();
    if (endedBefore === this.#endedTurns) {
      this.#conversationId = conversationId;
      this.#reachesStart = turns.length < limit;
      this.#turns = [];
      this.#characters = 0;
      for (const turn of turns) this.#keep(turn);
    }
    return turns;
  }

  ended(turn: Turn): void {
    this.#endedTurns++;
    if (turn.conversationId === this.#conversationId) this.#keep(toPastTurn(turn));
  }

  #keep(turn: PastTurn): void {
    this.#turns.push(turn);
    this.#characters += sizeOf(turn);
    while (this.#characters > MOST_CHARACTERS || this.#turns.length > MOST_TURNS) {
      this.#characters -= sizeOf(this.#turns.shift());
      this.#reachesStart = false;
    }
  }
}

function sizeOf(turn: PastTurn | undefined): number {
  return turn ? turn.prompt.length + turn.reply.length : 0;
}

function toPastTurn(turn: Turn): PastTurn {
  const { kind, attachments, reply, state } = turn;
  const outcome = state === "done" || state === "error" ? state : "interrupted";
  return { kind, prompt: agentPrompt(turn), attachments, reply, outcome };
}
