import { timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import { CofferError } from "@coffer/channel-core";
import { digest, Passes } from "./passes.ts";
import type { Access } from "./route.ts";

const MINUTE_MS = 60_000;

/** Decides who gets in. */
export class Guard {
  readonly tickets: Passes = new Passes(10 * MINUTE_MS);
  // A session is a bearer token, not a cookie: a cookie would also go to every other port on localhost.
  readonly sessions: Passes = new Passes(7 * 24 * 60 * MINUTE_MS);
  readonly #token: Buffer;
  readonly #allowed: readonly URL[];

  constructor(token: string, allowedHosts: readonly string[]) {
    if (!/^[ -~]+$/.test(token.trim())) {
      throw new CofferError(
        "INVALID_OPTION",
        "The admin token is empty, or has characters that a header cannot carry. Use a long, random ASCII string.",
      );
    }
    this.#token = digest(token.trim());
    this.#allowed = allowedHosts.map((host) => {
      const url = parseHost(host.trim());
      if (url) return url;
      throw new CofferError(
        "INVALID_OPTION",
        `"${host}" cannot be an allowed host. Use a name such as coffer.example.com.`,
      );
    });
  }

  /** Throws unless the request may use a route with that access. */
  check(request: Request, access: Access): void {
    if (access === "probe") return;
    const host = parseHost(request.headers.get("host") ?? request.url);
    const origin = request.headers.get("origin");
    if (origin !== null && !this.#isOwnOrigin(origin, host)) {
      throw new CofferError(
        "FOREIGN_ORIGIN",
        "A page from another origin may not call Coffer. Behind a proxy, add its public name to the allowed hosts.",
      );
    }
    // A page that has rebound its own name to this address has no token, so a script with one may use any name.
    if (this.#hasToken(request)) return;
    if (access !== "open" && !this.isOperator(request)) {
      throw new CofferError(
        "UNAUTHORIZED",
        'The admin token is missing or wrong. Send it as "Authorization: Bearer <token>".',
      );
    }
    if (!host || !this.#isKnownHost(host)) {
      throw new CofferError(
        "UNKNOWN_HOST",
        "Coffer does not answer under this host name. Use localhost, or add the name to the allowed hosts.",
      );
    }
    if (access === "token") {
      throw new CofferError("ADMIN_TOKEN_REQUIRED", "A console session cannot do this. Use the admin token.");
    }
  }

  /** Whether the request carries the admin token, or a session that has not ended. */
  isOperator(request: Request): boolean {
    return this.#hasToken(request) || this.sessions.isValid(bearerOf(request));
  }

  #hasToken(request: Request): boolean {
    return timingSafeEqual(digest(bearerOf(request)), this.#token);
  }

  #isKnownHost({ hostname }: URL): boolean {
    // Only a name can be rebound.
    if (hostname === "localhost" || isIP(hostname.replace(/^\[|\]$/g, ""))) return true;
    return this.#allowed.some((allowed) => allowed.hostname === hostname);
  }

  // A proxy may rewrite the Host header, so an allowed host counts as this origin too.
  #isOwnOrigin(origin: string, host: URL | undefined): boolean {
    const from = URL.canParse(origin) ? new URL(origin).host : undefined;
    return from !== undefined && [host, ...this.#allowed].some((own) => own?.host === from);
  }
}

/** The request's bearer token, or the empty string. */
export function bearerOf(request: Request): string {
  return /^bearer +(.*)$/i.exec(request.headers.get("authorization") ?? "")?.[1] ?? "";
}

function parseHost(hostOrUrl: string): URL | undefined {
  const url = hostOrUrl.includes("://") ? hostOrUrl : `http://${hostOrUrl}`;
  return URL.canParse(url) ? new URL(url) : undefined;
}
