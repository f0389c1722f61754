import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BENCH } from "../rig/paths.ts";

const CHINESE_SHARE = 0.3;

/** Makes texts from clauses of the project's docs and Chinese messages, so that words are as common as in real ones. */
export function proseWriter(): () => { prompt: string; reply: string } {
  const english = clausesIn("docs", /[A-Za-z][^|\n.,:;]{20,}[.,:;]/g);
  const chinese = clausesIn("packages/channel-core/src", /\p{Script=Han}{4,}[，。]/gu);
  let state = 1;
  const random = (): number => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const some = (clauses: readonly string[], most: number): string[] =>
    Array.from(
      { length: Math.ceil(random() * most) },
      () => clauses[Math.floor(random() * clauses.length)] ?? "",
    );
  return () =>
    random() < CHINESE_SHARE
      ? { prompt: some(chinese, 4).join(""), reply: some(chinese, 30).join("") }
      : { prompt: some(english, 3).join(" "), reply: some(english, 18).join(" ") };
}

function clausesIn(folder: string, clause: RegExp): string[] {
  const directory = join(BENCH, "../..", folder);
  return readdirSync(directory, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.(md|ts)$/.test(file))
    .sort()
    .flatMap((file) => readFileSync(join(directory, file), "utf8").match(clause) ?? []);
}
