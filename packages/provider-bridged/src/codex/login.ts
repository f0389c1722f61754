import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";

const stored = z.object({
  OPENAI_API_KEY: z.string().nullish(),
  tokens: z.object({ account_id: z.string().nullish() }).nullish(),
});

/** Changes when Codex is logged in to another account, and not when it only renews its tokens. */
export function loginFingerprint(home: string): string {
  try {
    const login = stored.parse(JSON.parse(readFileSync(join(home, "auth.json"), "utf8")));
    return createHash("sha256").update(JSON.stringify(login)).digest("hex");
  } catch {
    return "";
  }
}
