import { createHash, randomBytes } from "node:crypto";

const MAX_PASSES = 1000;

/** Comparing or looking up digests takes a time that says nothing about the secret. */
export function digest(secret: string): Buffer {
  return createHash("sha256").update(secret).digest();
}

/** Random secrets that expire: the console's tickets, and its sessions. They live in memory only. */
export class Passes {
  readonly #expiries = new Map<string, number>();
  readonly #lifetimeMs: number;

  constructor(lifetimeMs: number) {
    this.#lifetimeMs = lifetimeMs;
  }

  issue(): { readonly secret: string; readonly expiresAt: number } {
    const pass = { secret: randomBytes(24).toString("base64url"), expiresAt: Date.now() + this.#lifetimeMs };
    this.#expiries.set(keyOf(pass.secret), pass.expiresAt);
    const [oldest] = this.#expiries.keys();
    if (oldest && this.#expiries.size > MAX_PASSES) this.#expiries.delete(oldest);
    return pass;
  }

  isValid(secret: string): boolean {
    return (this.#expiries.get(keyOf(secret)) ?? 0) > Date.now();
  }

  /** Ends a pass, and says whether it was valid until now. */
  take(secret: string): boolean {
    const valid = this.isValid(secret);
    this.#expiries.delete(keyOf(secret));
    return valid;
  }
}

function keyOf(secret: string): string {
  return digest(secret).toString("base64");
}
