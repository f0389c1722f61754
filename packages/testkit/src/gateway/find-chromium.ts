import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** A browser to drive the console with: `CHROME_BIN`, else the first on the PATH. */
export function findChromium({ CHROME_BIN, PATH }: NodeJS.ProcessEnv = process.env): string | undefined {
  return CHROME_BIN ?? firstOf(["chromium", "chromium-browser", "google-chrome"], PATH);
}

/** The other one: `FIREFOX_BIN`, else the first on the PATH. */
export function findFirefox({ FIREFOX_BIN, PATH }: NodeJS.ProcessEnv = process.env): string | undefined {
  return FIREFOX_BIN ?? firstOf(["firefox-esr", "firefox"], PATH);
}

function firstOf(names: readonly string[], path = ""): string | undefined {
  const candidates = names.flatMap((name) => path.split(delimiter).map((folder) => join(folder, name)));
  return candidates.find((candidate) => existsSync(candidate));
}
