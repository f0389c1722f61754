import { join } from "node:path";
import { parseEnv } from "node:util";
import JSON5 from "json5";
import type { Program } from "../../process/program.ts";
import { textOf } from "../../workspace/text-files.ts";

/** An API that an agent calls for its model. */
export interface ModelApi {
  readonly url: string;
  /** The variable that holds its key. */
  readonly key?: string;
}

/** Each vendor's key, the variable that moves its API, and where the API otherwise is. */
const VENDORS: readonly (readonly [key: string, urlVariable: string, usual?: string])[] = [
  ["OPENAI_API_KEY", "OPENAI_BASE_URL", "https://api.openai.com"],
  ["ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "https://api.anthropic.com"],
  ["ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BASE_URL", "https://api.anthropic.com"],
  ["GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL", "https://generativelanguage.googleapis.com"],
  ["GOOGLE_API_KEY", "GOOGLE_VERTEX_BASE_URL", "https://aiplatform.googleapis.com"],
  ["DASHSCOPE_API_KEY", "DASHSCOPE_BASE_URL", "https://dashscope.aliyuncs.com"],
  ["OPENROUTER_API_KEY", "OPENROUTER_BASE_URL", "https://openrouter.ai"],
  ["COPILOT_PROVIDER_API_KEY", "COPILOT_PROVIDER_BASE_URL"],
];

const REFERENCE = /\$\{?(\w+)\}?/;

/**
 * The APIs that the operator's set-up names: in the agent's arguments, its variables, or the `settings.json`
 * and `.env` of its directories. No sandbox can write to any of those. Each `url` is cut to its origin.
 */
export function findModelApis(
  { args, env }: Program,
  directories: readonly string[],
  stated: readonly ModelApi[],
): ModelApi[] {
  const variables: Record<string, string | undefined> = Object.assign(
    {},
    ...directories.map((directory) => parseEnv(textOf(join(directory, ".env")))),
    env,
  );
  const inArguments = [...args.join(" ").matchAll(/base-url[= ](\S+)/g)].map(([, url = ""]) => ({
    url,
    key: "OPENAI_API_KEY",
  }));
  const inSettings = apisInSettings(directories).map(({ url, key }) => ({
    url: url.replace(REFERENCE, (_, name) => variables[name] ?? ""),
    key,
  }));
  const named = [...stated, ...inArguments, ...inSettings];
  const ofVendors = VENDORS.flatMap(([key, urlVariable, usual]) => {
    // A key for another server must not open the vendor's own.
    const isUsual = variables[key] && !named.some((api) => api.key === key);
    const url = variables[urlVariable] || (isUsual && usual);
    return url ? { url, key } : [];
  });
  return [...named, ...ofVendors]
    .filter(({ url }) => /^https?:/i.test(url) && URL.canParse(url))
    .map(({ url, key }) => ({ url: new URL(url).origin, key: key && env[key] ? key : undefined }));
}

/** Every `baseUrl` in an agent's settings, as it is written, with the key that is named beside it. */
export function apisInSettings(directories: readonly string[]): ModelApi[] {
  return directories.flatMap((directory) => apisIn(readSettings(join(directory, "settings.json"))));
}

function apisIn(settings: unknown): ModelApi[] {
  if (typeof settings !== "object" || settings === null) return [];
  const { baseUrl, envKey, apiKey } = Object(settings);
  const key = envKey ?? REFERENCE.exec(String(apiKey))?.[1] ?? "OPENAI_API_KEY";
  const own = typeof baseUrl === "string" ? [{ url: baseUrl, key: String(key) }] : [];
  return [...own, ...Object.values(settings).flatMap(apisIn)];
}

export function readSettings(path: string): unknown {
  try {
    return JSON5.parse(textOf(path));
  } catch {
    // The agent itself says what is wrong with the file.
    return undefined;
  }
}
