import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { CofferError } from "@coffer/agent-registry";

/** Two model names for agents that must be told which exist. The provider suite switches to `other`. */
export const SCRIPTED_MODELS = { default: "scripted-small", other: "scripted-large" } as const;

export const DUMMY_KEY = "dummy-key";

/** How to start a CLI. It fits a bridge's options, and an entry under `agents:` once given a `type`. */
export interface AgentLaunch {
  readonly command: string;
  readonly args: string[];
  /** `HOME` is the CLI's throw-away home, where a test may add settings of its own. */
  readonly env: Record<string, string> & { HOME: string };
}

/** Settings of a CLI that is pointed at a scripted model. */
export interface ScriptedAgentOptions {
  /** A directory of the project that has the CLI installed. The current one unless given. */
  readonly from?: string;
  /** The default model in the CLI's own settings. */
  readonly model?: string;
  /** How often the CLI retries a failing request. Never, unless given. */
  readonly retries?: number;
}

/** The executable of an installed package. Only `node_modules` is searched, never the PATH. */
export function installedBin(packageName: string, bin: string, from: string = process.cwd()): string {
  for (let directory = resolve(from); ; directory = dirname(directory)) {
    const root = join(directory, "node_modules", packageName);
    if (existsSync(root)) {
      const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
      return realpathSync(join(root, manifest.bin[bin]));
    }
    if (directory === dirname(directory)) {
      throw new CofferError(
        "AGENT_CLI_NOT_INSTALLED",
        `${packageName} is not installed in ${from} or above it. Add it to the project's devDependencies.`,
      );
    }
  }
}

/** Makes a home that holds one settings file, and returns the variables that confine a CLI to it. */
export function writeHome(
  home: string,
  settingsPath: string,
  settings: string,
): { HOME: string; TMPDIR: string; NO_PROXY: string } {
  const env = { HOME: resolve(home), TMPDIR: resolve(home, "tmp"), NO_PROXY: "127.0.0.1" };
  const file = join(env.HOME, settingsPath);
  for (const directory of [env.TMPDIR, dirname(file)]) mkdirSync(directory, { recursive: true });
  writeFileSync(file, settings);
  return env;
}
