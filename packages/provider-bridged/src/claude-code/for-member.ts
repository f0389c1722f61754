import { homedir } from "node:os";
import { join } from "node:path";
import type { BridgeOptions } from "../bridge-options.ts";
import { onlyKeys, standInFor, withoutFlags } from "../members/member.ts";
import { withoutIdentity } from "../members/with-members.ts";
import { saveText } from "../workspace/text-files.ts";
import { jsonIn } from "./environment.ts";

/** The settings that say which model to call and how to pay for it. */
const MODEL_SETTINGS =
  /^(env|model|availableModels|modelOverrides|effortLevel|alwaysThinkingEnabled|apiKeyHelper|awsAuthRefresh|awsCredentialExport|gcpAuthRefresh|forceLogin\w+|cleanupPeriodDays)$/;

const OWN_SET_UP = /^--(mcp-config|plugin-\w+|allowed-?tools|agents?|system-prompt(-file)?|chrome|ide)$/i;

/**
 * Gives Claude Code a directory of the member's own, with the operator's login and choice of model. The operator's
 * instructions, memory, skills, hooks, servers and permission rules stay behind, as do all other sessions.
 */
export function setUpForMember<Options extends BridgeOptions>(
  options: Options,
  personal: string,
): { readonly options: Options; refresh(): void } {
  const given = { ...options.environment, ...options.env };
  const { CLAUDE_CONFIG_DIR: moved = "", HOME: home = homedir() } = given;
  const operators = moved || join(home, ".claude");
  const own = standInFor(operators, personal);
  const env = {
    ...options.env,
    CLAUDE_CONFIG_DIR: own,
    // The login stays where it is: a copy would stop working once either of the two had renewed it.
    CLAUDE_SECURESTORAGE_CONFIG_DIR: given.CLAUDE_SECURESTORAGE_CONFIG_DIR ?? moved,
    CLAUDE_ENV_FILE: "",
    ENABLE_CLAUDEAI_MCP_SERVERS: "false",
    // Otherwise a sub-agent could use a model that members may not choose.
    CLAUDE_CODE_SUBAGENT_MODEL_FORCE: "1",
  };
  return {
    options: {
      ...options,
      args: [...withoutFlags(options.args ?? [], OWN_SET_UP), "--strict-mcp-config"],
      environment: { ...options.environment, CLAUDE_CONFIG_DIR: operators },
      env,
    },
    refresh() {
      const settings = onlyKeys(jsonIn(join(operators, "settings.json")), MODEL_SETTINGS);
      const variables = withoutIdentity(onlyKeys(settings.env, /^(?!CLAUDE_(CONFIG_DIR|ENV_FILE)$)/));
      saveText(join(own, "settings.json"), JSON.stringify({ ...settings, env: variables }));
      // A login to the Console leaves a key here.
      const { primaryApiKey } = Object(jsonIn(join(moved || home, ".claude.json")));
      const state = Object(jsonIn(join(own, ".claude.json")));
      if (state.primaryApiKey !== primaryApiKey)
        saveText(join(own, ".claude.json"), JSON.stringify({ ...state, primaryApiKey }));
    },
  };
}
