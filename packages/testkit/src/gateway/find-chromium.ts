import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The browser to drive the console with: `CHROME_BIN`, else the first on the PATH. */
export function findChromium({ CHROME_BIN, PATH = "" }: NodeJS.ProcessEnv = process.env): string | undefined {
  const candidates = NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return CHROME_BIN ?? candidates.find((path) => existsSync(path));
}
