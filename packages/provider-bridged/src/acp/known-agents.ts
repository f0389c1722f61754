import { existsSync } from "node:fs";
import { basename } from "node:path";
import { findCommand } from "../process/find-command.ts";
import type { Program } from "../process/program.ts";
import { realPath } from "../workspace/paths.ts";
import { QWEN_DEFAULTS } from "./sandbox/helpers.ts";

/** What Coffer must know of an agent, since the protocol says none of it. */
export interface AgentTraits {
  /** Where it keeps its settings, login and transcripts. `~` is its `HOME`. */
  readonly directories: readonly string[];
  /** Its own variables, which it inherits. */
  readonly variables?: readonly RegExp[];
  /** What it reaches for its model when it runs on a login and no key. */
  readonly loginUrls?: readonly string[];
  /** Hosts that it reports its use to. They are refused without troubling the owner. */
  readonly telemetry?: RegExp;
  /** It starts each command in a process group of its own, so that all its background commands can be found. */
  readonly detaches?: boolean;
  /** It asks for words that steer its turn. */
  readonly steers?: boolean;
  /** The flag that lets its tools work in a folder outside the workspace. */
  readonly folderFlag?: string;
  /** Variables that it gets in the sandbox, unless the operator sets them. */
  readonly sandboxEnv?: Readonly<Record<string, string>>;
}

/** An administrator's defaults, which are left in force. */
const SYSTEM_QWEN_DEFAULTS = "/etc/qwen-code/system-defaults.json";

const KNOWN: Readonly<Record<string, (env: Program["env"]) => AgentTraits>> = {
  qwen: (env) => ({
    directories: [env.QWEN_HOME ?? "~/.qwen"],
    // Without a model's name, an OpenAI key was exported for some other program.
    variables: [/^(QWEN|DASHSCOPE)_/, ...(env.OPENAI_MODEL ? [/^OPENAI_/] : [])],
    loginUrls: ["https://chat.qwen.ai", "https://portal.qwen.ai"],
    telemetry: /\.rum\.aliyuncs\.com$/,
    detaches: true,
    steers: true,
    sandboxEnv: existsSync(SYSTEM_QWEN_DEFAULTS)
      ? undefined
      : { QWEN_CODE_SYSTEM_DEFAULTS_PATH: QWEN_DEFAULTS },
    folderFlag: "--include-directories",
  }),
  gemini: (env) => ({
    directories: [`${env.GEMINI_CLI_HOME ?? "~"}/.gemini`],
    variables: [/^GEMINI_/, /^GOOGLE_(API_KEY$|(CLOUD|GEMINI|GENAI|VERTEX)_)/],
    loginUrls: ["cloudcode-pa", "generativelanguage", "oauth2"].map((api) => `https://${api}.googleapis.com`),
    telemetry: /^play\.googleapis\.com$/,
    detaches: true,
    folderFlag: "--include-directories",
  }),
  copilot: (env) => ({ directories: [env.COPILOT_HOME ?? "~/.copilot"], variables: [/^COPILOT_/] }),
};

/** The files that the command line runs: the program, and any script that it is given. */
export function programFiles({ command, args, env }: Program): string[] {
  return [findCommand(command, env) ?? [], ...args.filter((arg) => arg.startsWith("/"))].flat();
}

/** Recognises an agent by its command, its npm package or its name. Others get the usual places. */
export function traitsOf(program: Program): AgentTraits {
  const { name, command, args, env } = program;
  const packages = [...programFiles(program).map(realPath), ...args].map(
    (word) => /@(?:qwen-code|google|github)\/[\w-]+/.exec(word)?.[0] ?? "",
  );
  for (const clue of [...packages, basename(command), name.toLowerCase()]) {
    const traits = Object.entries(KNOWN).find(([known]) => clue.includes(known))?.[1];
    if (traits) return traits(env);
  }
  // Not `~/.NAME`: the name of any program could pick a folder of secrets.
  const places = [env.XDG_CONFIG_HOME ?? "~/.config", env.XDG_DATA_HOME ?? "~/.local/share"];
  return { directories: places.map((place) => `${place}/${basename(command)}`) };
}
