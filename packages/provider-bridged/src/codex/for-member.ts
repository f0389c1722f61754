import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { CofferError } from "@coffer/agent-registry";
import { parse, stringify } from "smol-toml";
import type { BridgeOptions } from "../bridge-options.ts";
import { onlyKeys, standInFor, withoutFlags } from "../members/member.ts";
import { isLink } from "../workspace/paths.ts";
import { saveText } from "../workspace/text-files.ts";

/** The settings that say which model to call and how to pay for it, and what Codex may report. */
const MODEL_SETTINGS =
  /^(model(?!_instructions)\w*|review_model|oss_provider|service_tier|\w+_base_url|forced_\w+|features|web_search|analytics|feedback|otel|check_for_update_on_startup)$/;

/** These reach the operator's mail, documents and the like through their account. */
const ACCOUNT_FEATURES = { apps: false, plugins: false };

export function codexHome({ environment, env }: BridgeOptions): string {
  const given = { ...environment, ...env };
  return given.CODEX_HOME || join(given.HOME ?? homedir(), ".codex");
}

/**
 * Gives Codex a directory of the member's own, with the operator's login and choice of model. The operator's
 * instructions, memories, skills, hooks, servers and rules stay behind, as do all other threads.
 */
export function setUpForMember<Options extends BridgeOptions>(
  options: Options,
  personal: string,
): { readonly options: Options; readonly serverHome: string; refresh(): void } {
  const operators = codexHome(options);
  const own = standInFor(operators, personal);
  return {
    options: {
      ...options,
      args: modelArguments(options.args ?? []),
      environment: { ...options.environment, CODEX_HOME: operators },
      env: { ...options.env, CODEX_HOME: own, CODEX_SQLITE_HOME: own },
    },
    // Codex also looks for skills in ~/.agents.
    serverHome: join(own, "home"),
    refresh() {
      mkdirSync(join(own, "home"), { recursive: true, mode: 0o700 });
      saveText(join(own, "config.toml"), stringify(modelSettings(join(operators, "config.toml"))));
      // A link, since a copy would stop working once either of the two had renewed the login.
      const login = join(own, "auth.json");
      if (isLink(login)) return;
      rmSync(login, { force: true });
      symlinkSync(join(operators, "auth.json"), login);
    },
  };
}

function modelSettings(file: string): object {
  const config = existsSync(file) ? readConfig(file) : {};
  const profile = Object(config.profiles)[String(config.profile)];
  const settings = onlyKeys({ ...config, ...profile }, MODEL_SETTINGS);
  const features = Object(settings.features);
  const { multi_agent_v2: given = {} } = features;
  // Otherwise a sub-agent could be given a model that members may not choose.
  const subAgents = {
    ...(typeof given === "boolean" ? { enabled: given } : given),
    expose_spawn_agent_model_overrides: false,
  };
  return { ...settings, features: { ...features, ...ACCOUNT_FEATURES, multi_agent_v2: subAgents } };
}

function readConfig(file: string): Record<string, unknown> {
  try {
    return parse(new TextDecoder().decode(readFileSync(file)));
  } catch {
    // The parser's own message quotes the file, which a member must not see.
    throw new CofferError("INVALID_AGENT_SETTINGS", {
      en: `Codex's config.toml cannot be read. Ask the operator to run "coffer doctor".`,
      zh: "无法读取 Codex 的 config.toml。请让运维人员运行“coffer doctor”。",
    });
  }
}

/** `-c KEY=VALUE` can set whatever the file can. */
function modelArguments(args: readonly string[]): string[] {
  const joined = args.flatMap((arg, index) => {
    if (/^(-c|--config)$/.test(arg)) return `--config=${args[index + 1]}`;
    return /^(-c|--config)$/.test(args[index - 1] ?? "") ? [] : arg;
  });
  const isKept = (arg: string): boolean => {
    const [, key] = /^(?:-c=?|--config=)\s*(\w+)/.exec(arg) ?? [];
    return key === undefined || (key !== "features" && MODEL_SETTINGS.test(key));
  };
  return withoutFlags(joined.filter(isKept), /^--enable$/);
}
