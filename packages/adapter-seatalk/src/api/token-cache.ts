const RENEW_EARLY_MS = 300_000;
const USUAL_LIFETIME_MS = 7_200_000;

/** A token, with the `expire` that came with it. */
export interface Grant {
  readonly token: string;
  readonly expire: number;
}

interface Renewal {
  readonly token: Promise<string>;
  readonly cancel: AbortController;
  waiters: number;
}

/** One access token for all callers, renewed shortly before it expires. */
export class TokenCache {
  readonly #fetch: (signal: AbortSignal) => Promise<Grant>;
  #token: string | undefined;
  #renewAt = 0;
  #renewal: Renewal | undefined;

  constructor(fetch: (signal: AbortSignal) => Promise<Grant>) {
    this.#fetch = fetch;
  }

  /** The newest token, live or not. */
  get latest(): string | undefined {
    return this.#token;
  }

  async get(signal: AbortSignal): Promise<string> {
    if (this.#token !== undefined && Date.now() < this.#renewAt) return this.#token;
    signal.throwIfAborted();
    this.#renewal ??= this.#renew();
    const renewal = this.#renewal;
    renewal.waiters++;
    return new Promise((resolve, reject) => {
      // The fetch is shared, so it is cancelled only when its last caller leaves.
      const leave = (): void => {
        reject(signal.reason);
        if (--renewal.waiters > 0) return;
        if (this.#renewal === renewal) this.#renewal = undefined;
        renewal.cancel.abort();
      };
      signal.addEventListener("abort", leave);
      renewal.token.finally(() => signal.removeEventListener("abort", leave)).then(resolve, reject);
    });
  }

  /** Forgets a token that SeaTalk refused, unless it has already been replaced. */
  expire(token: string | undefined): void {
    if (token === this.#token) this.#renewAt = 0;
  }

  #renew(): Renewal {
    const cancel = new AbortController();
    const token = this.#fetch(cancel.signal)
      .then(({ token, expire }) => {
        const lifetime = lifetimeMs(expire);
        this.#token = token;
        this.#renewAt = Date.now() + lifetime - Math.min(RENEW_EARLY_MS, lifetime / 2);
        return token;
      })
      .finally(() => {
        if (this.#renewal?.cancel === cancel) this.#renewal = undefined;
      });
    return { token, cancel, waiters: 0 };
  }
}

/** `expire` is a Unix time, though SeaTalk's own client takes it for a duration. */
function lifetimeMs(expire: number): number {
  const lifetime = expire < 1e9 ? expire * 1000 : expire * 1000 - Date.now();
  // A clock that runs ahead must not cost a token for every call.
  return lifetime > 0 ? lifetime : USUAL_LIFETIME_MS;
}
