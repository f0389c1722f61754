import { CofferError, checkKeys } from "@coffer/agent-registry";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** How long after its last turn background work keeps a place that someone else needs, unless `idleMs` is less. */
const BACKGROUND_GRACE_MS = 5 * 60_000;

/** The limits of a process pool. */
export interface ProcessPoolOptions {
  /** How many agent processes may live at once. 16 unless set. */
  readonly maxProcesses?: number;
  /** How long a process with nothing to do is kept warm. 15 minutes unless set. */
  readonly idleMs?: number;
}

/** One process's place in a pool. A new seat is safe from eviction until its first hold is released. */
export interface Seat {
  /**
   * Prevents eviction until the returned function is called. Holds add up. A hold with `displaced` is for background
   * work: once only such holds have been left for some minutes, they give way to a person who has no place.
   */
  hold(displaced?: () => void): () => void;
  /** Frees the place, once the process is gone. */
  leave(): void;
}

/** Whom a process is for. */
export interface Claimant {
  /** Left out for a process that serves everyone. */
  readonly person?: string;
  /** Called once if only the end of other work can free a place. `own` counts that person's places. */
  mustWait?(own: number): void;
  /**
   * Set for a process that is started ahead of its turn, and aborted once that has come. Until then the process
   * counts against nobody, and is evicted as soon as the pool gets crowded. It is refused if the pool is so now.
   */
  readonly needed?: AbortSignal;
}

interface Place {
  readonly person: string | undefined;
}

interface Waiter extends Place {
  enter(): void;
  tell(): void;
}

/** Caps the live processes of the bridges that share it, and retires idle ones. */
export interface ProcessPool {
  readonly idleMs: number;
  /** Whether a process could be started ahead of its turn now. */
  hasRoom(): boolean;
  /** Waits for a place, in order of arrival. `evict` must end the process and then leave the seat. */
  admit(evict: () => void, signal?: AbortSignal, claimant?: Claimant): Promise<Seat>;
}

/** The refusal of a process that nobody needs yet. */
export function noRoom(): CofferError {
  return new CofferError("AGENT_STOPPED", "There is no room for a process ahead of its turn.");
}

/** Makes a pool. It holds nothing open by itself, so it needs no closing. */
export function createProcessPool(options: ProcessPoolOptions = {}): ProcessPool {
  checkKeys(options, "createProcessPool's options", ["maxProcesses", "idleMs"]);
  const { maxProcesses = 16 } = options;
  const idleMs = Math.min(options.idleMs ?? 15 * 60_000, LONGEST_TIMER_MS);
  if (!(maxProcesses >= 1 && idleMs >= 0)) {
    throw new CofferError(
      "INVALID_OPTION",
      `A process pool needs maxProcesses of 1 or more and idleMs of 0 or more, not ${maxProcesses} and ${idleMs}.`,
    );
  }
  /** The last places are kept for people who have none, so that one person cannot hold them all. */
  const commonPlaces = maxProcesses - Math.ceil(maxProcesses / 8);
  const waiting = new Set<Waiter>();
  const seated = new Set<Place>();
  const leaving = new Set<Place>();
  /** How to evict each idle process, longest idle first. */
  const idle = new Map<Place, () => void>();
  /** How to evict each process whose background work has outlasted its grace, oldest first. */
  const overdue = new Map<Place, () => void>();

  /** How to evict each process that was started ahead, oldest first. These are not among the seated. */
  const spares = new Map<Place, () => void>();

  /** Spares keep to the common places, so that a turn which takes one over is within every limit. */
  const roomForSpares = (): number =>
    commonPlaces - (seated.size - leaving.size) - waiting.size - spares.size;

  const placesOf = ({ person }: Place, places: Iterable<Place>): Place[] =>
    [...places].filter((place) => person !== undefined && place.person === person);

  /** How many of `places` must go before `newcomer` fits. */
  function surplus(newcomer: Place, places: ReadonlySet<Place>): number {
    const limit = placesOf(newcomer, places).length > 0 ? commonPlaces : maxProcesses;
    return Math.max(0, places.size + 1 - limit);
  }

  /** The processes whose end lets `newcomer` in, or undefined if it must wait for a busy one. */
  function toEvict(newcomer: Place, places: ReadonlySet<Place>): Place[] | undefined {
    const count = surplus(newcomer, places);
    if (count <= idle.size) return [...idle.keys()].slice(0, count);
    const own = placesOf(newcomer, places);
    if (own.length > 0) return own.every((place) => idle.has(place)) ? own : undefined;
    const candidates = [...idle.keys(), ...overdue.keys()];
    return count <= candidates.length ? candidates.slice(0, count) : undefined;
  }

  function makeRoom(): void {
    for (const waiter of waiting) {
      if (surplus(waiter, seated) === 0) waiter.enter();
    }
    const staying = new Set([...seated].filter((place) => !leaving.has(place)));
    for (const waiter of waiting) {
      const evicted = toEvict(waiter, staying);
      if (!evicted) {
        waiter.tell();
        continue;
      }
      for (const place of evicted) {
        staying.delete(place);
        (idle.get(place) ?? overdue.get(place))?.();
      }
      staying.add(waiter);
    }
    for (const retire of spares.values()) if (roomForSpares() < 0) retire();
  }

  function takeSeat(place: Place, evict: () => void, needed?: AbortSignal): Seat {
    const holds = new Set<{ readonly displaced: (() => void) | undefined }>();
    let timer: NodeJS.Timeout | undefined;
    let grace: NodeJS.Timeout | undefined;
    const wake = () => {
      idle.delete(place);
      clearTimeout(timer);
    };
    const retire = () => {
      wake();
      if (!spares.delete(place)) leaving.add(place);
      evict();
    };
    const becomeOverdue = () => {
      overdue.set(place, () => {
        const backgroundWork = [...holds];
        retire();
        watchGrace();
        for (const { displaced } of backgroundWork) displaced?.();
      });
      makeRoom();
    };
    /** The grace runs while the process has background work and nothing else. */
    const watchGrace = () => {
      const isStaying = seated.has(place) && !leaving.has(place);
      if (isStaying && holds.size > 0 && [...holds].every(({ displaced }) => displaced)) {
        grace ??= setTimeout(becomeOverdue, Math.min(idleMs, BACKGROUND_GRACE_MS)).unref();
        return;
      }
      clearTimeout(grace);
      grace = undefined;
      overdue.delete(place);
    };
    if (needed) spares.set(place, retire);
    else seated.add(place);
    needed?.addEventListener("abort", () => {
      if (!spares.delete(place)) return;
      seated.add(place);
      if (holds.size === 0 && timer) idle.set(place, retire);
    });
    return {
      hold(displaced) {
        const hold = { displaced };
        holds.add(hold);
        wake();
        watchGrace();
        return () => {
          if (!holds.delete(hold)) return;
          watchGrace();
          if (holds.size > 0 || !(seated.has(place) || spares.has(place)) || leaving.has(place)) return;
          if (seated.has(place)) idle.set(place, retire);
          timer = setTimeout(retire, idleMs).unref();
          makeRoom();
        };
      },
      leave() {
        if (!seated.delete(place) && !spares.delete(place)) return;
        leaving.delete(place);
        wake();
        watchGrace();
        makeRoom();
      },
    };
  }

  return {
    idleMs,
    hasRoom: () => roomForSpares() > 0,
    admit: (evict, signal, { person, mustWait, needed } = {}) =>
      new Promise((resolve, reject) => {
        signal?.throwIfAborted();
        if (needed && !needed.aborted)
          return roomForSpares() > 0 ? resolve(takeSeat({ person }, evict, needed)) : reject(noRoom());
        let told = false;
        const giveUp = () => {
          waiting.delete(waiter);
          reject(signal?.reason);
          makeRoom();
        };
        const waiter: Waiter = {
          person,
          enter() {
            waiting.delete(waiter);
            signal?.removeEventListener("abort", giveUp);
            resolve(takeSeat(waiter, evict));
          },
          tell() {
            if (told) return;
            told = true;
            mustWait?.(placesOf(waiter, seated).length);
          },
        };
        signal?.addEventListener("abort", giveUp, { once: true });
        waiting.add(waiter);
        makeRoom();
      }),
  };
}
