import type { Tree, TurnEvent } from "@coffer/agent-registry";
import type { Asker } from "../../conversation/asker.ts";
import { hostApproval } from "../../sandbox/hosts.ts";

/** Above real use. It keeps a command from flooding the chat with requests. */
const MOST_HOSTS_PER_TURN = 50;

/** One of the conversations that share a sandbox, as the one who answers for what happens in it. */
export class Occupant {
  /** Known once its session is open. */
  sessionId: string | undefined;
  readonly #hosts = new Map<string, Promise<boolean>>();
  readonly #tools = new Set<string>();
  readonly #trees: Tree[] = [];
  readonly #left = new AbortController();
  #inTurn = true;
  #activeAt = performance.now();
  owner: Pick<Asker, "approve">;

  constructor(owner: Pick<Asker, "approve">) {
    this.owner = owner;
  }

  /** The one that most likely ran a command. A connection does not say, but they are all one person's. */
  static likeliest(occupants: Iterable<Occupant>): Occupant | undefined {
    const rank = (occupant: Occupant) => Number(occupant.#inTurn) + Number(occupant.#tools.size > 0);
    return [...occupants].sort((a, b) => rank(b) - rank(a) || b.#activeAt - a.#activeAt)[0];
  }

  /** From here on its session finds the owner, in and between turns. */
  settle(sessionId: string, owner: Pick<Asker, "approve">): void {
    this.sessionId = sessionId;
    this.owner = owner;
  }

  get left(): AbortSignal {
    return this.#left.signal;
  }

  /** An answer about a host holds until the next prompt, since one install makes many connections. */
  promptBegan(): void {
    this.#hosts.clear();
    this.#inTurn = true;
    this.#activeAt = performance.now();
  }

  promptEnded(): void {
    this.#inTurn = false;
  }

  notice(event: TurnEvent): void {
    if (event.type === "tool-start") this.#tools.add(event.id);
    if (event.type === "tool-end") this.#tools.delete(event.id);
    this.#activeAt = performance.now();
  }

  async admits(host: string): Promise<boolean> {
    if (!this.#hosts.has(host) && this.#hosts.size < MOST_HOSTS_PER_TURN) {
      this.#hosts.set(host, this.owner.approve(hostApproval(host), this.left));
    }
    return this.#hosts.get(host) ?? false;
  }

  /** Makes a command that runs outside the sandbox end with this conversation's work. */
  adopt(tree: Tree): void {
    this.#trees.push(tree);
  }

  async leave(): Promise<void> {
    this.#left.abort();
    await Promise.all(this.#trees.splice(0).map((tree) => tree.endTree()));
  }
}
