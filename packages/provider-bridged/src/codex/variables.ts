import { homedir } from "node:os";
import type { Translated } from "@coffer/agent-registry";
import type { BridgeOptions } from "../bridge-options.ts";
import { operatorsVariables } from "../members/member.ts";
import type { Program } from "../process/program.ts";
import { NAME } from "./app-server.ts";
import type { Configuration } from "./protocol.ts";

/** The variable that holds the key of the configured model provider, if it takes one. */
export function keyVariable({ model_provider, model_providers }: Configuration): string | undefined {
  return model_providers?.[model_provider ?? ""]?.env_key ?? undefined;
}

/** Codex's own credentials. Commands run unasked, so `env` would show them to the model. */
export function secretVariables(config: Configuration, { env }: Program): string[] {
  const named = [
    ...Object.values(config.model_providers ?? {}),
    ...Object.values(config.mcp_servers ?? {}),
  ].flatMap((user) => [
    user.env_key,
    user.bearer_token_env_var,
    ...Object.values(user.env_http_headers ?? {}),
  ]);
  const usual = config.model_provider?.includes("bedrock") ? /^(CODEX|OPENAI|AWS)_/ : /^(CODEX|OPENAI)_/;
  return Object.keys(env).filter(
    (name) => named.includes(name) || (usual.test(name) && /KEY|TOKEN|SECRET/.test(name)),
  );
}

/** A member's commands get none of the operator's variables, and the usual `HOME`, where toolchains are found. */
export function membersVariables(
  { environment, env }: BridgeOptions,
  program: Program,
): Record<string, string> {
  const blanks = operatorsVariables(program.env).map((name) => [name, ""]);
  return { ...Object.fromEntries(blanks), HOME: env?.HOME ?? environment.HOME ?? homedir() };
}

/** A warning for each part of Codex's own settings that would get a variable in the shell, and does not here. */
export function droppedVariables(
  config: Configuration,
  { environment }: BridgeOptions,
  { env }: Program,
): Translated[] {
  const isExported = (name: string) => Boolean(environment[name]);
  const provider = config.model_providers?.[config.model_provider ?? ""];
  const cloud = config.model_provider?.includes("bedrock")
    ? Object.keys(environment).filter((name) => name.startsWith("AWS_"))
    : [];
  const users: [Translated, string[]][] = [
    [
      { en: "model provider", zh: "模型提供方" },
      [...Object.values(provider?.env_http_headers ?? {}).filter(isExported), ...cloud],
    ],
  ];
  for (const [name, server] of Object.entries(config.mcp_servers ?? {})) {
    if (server.enabled === false) continue;
    const passed = (server.env_vars ?? []).map((entry) => (typeof entry === "string" ? entry : entry.name));
    const optional = [...passed, ...Object.values(server.env_http_headers ?? {})].filter(isExported);
    users.push([
      { en: `MCP server "${name}"`, zh: `MCP 服务器“${name}”` },
      [server.bearer_token_env_var ?? [], optional].flat(),
    ]);
  }
  return users.flatMap(([user, names]) => {
    const missing = names.filter((name) => !env[name]);
    if (missing.length === 0) return [];
    return {
      en: `${NAME}'s ${user.en} needs ${missing.join(", ")}. Add that to the agent's env.`,
      zh: `${NAME} 的${user.zh}需要 ${missing.join("、")}。请把它添加到该智能体的 env 中。`,
    };
  });
}
