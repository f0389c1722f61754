import { randomBytes } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import type { ModelApi } from "./model-apis.ts";

/** Only these are filled in: a server may repeat any other part of a request in its answer. */
const KEY_HEADERS = ["authorization", "api-key", "x-api-key", "x-goog-api-key"];

/** Keeps the models' keys outside a sandbox. Inside there are stand-ins, which are swapped on the way out. */
export interface ModelKeys {
  /** Takes the place of the real variables. */
  readonly standIns: Readonly<Record<string, string>>;
  /** The origins that get a key. */
  readonly origins: readonly string[];
  /** The headers of a request to `origin`, with the keys that belong to that origin. */
  fill(origin: string, headers: IncomingHttpHeaders): IncomingHttpHeaders;
}

export function modelKeys(apis: readonly ModelApi[], env: Readonly<Record<string, string>>): ModelKeys {
  const id = randomBytes(8).toString("hex");
  const keyed = apis.flatMap(({ url, key }) =>
    key ? { url, key, standIn: `coffer-stand-in-for-${key}-${id}` } : [],
  );
  return {
    standIns: Object.fromEntries(keyed.map(({ key, standIn }) => [key, standIn])),
    origins: [...new Set(keyed.map(({ url }) => url))],
    fill(origin, headers) {
      const filled = { ...headers };
      for (const { key, standIn } of keyed.filter(({ url }) => url === origin)) {
        for (const name of KEY_HEADERS) {
          const value = filled[name];
          if (value === standIn) filled[name] = env[key];
          if (value === `Bearer ${standIn}`) filled[name] = `Bearer ${env[key]}`;
        }
      }
      return filled;
    },
  };
}
