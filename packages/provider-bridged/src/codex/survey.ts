import type { BridgeOptions } from "../bridge-options.ts";
import type { Survey } from "../conversation/survey.ts";
import { joinWords } from "../conversation/words.ts";
import type { Program } from "../process/program.ts";
import { handshake } from "../process/waiting.ts";
import { unsandboxedWarning } from "../sandbox/probe.ts";
import { NAME, startAppServer } from "./app-server.ts";
import { LOGIN_REMEDY } from "./failure.ts";
import { listModels, readConfiguration } from "./open-thread.ts";
import * as protocol from "./protocol.ts";
import { checkSandbox } from "./sandbox-check.ts";
import { installedSkills } from "./skills.ts";
import { droppedVariables, keyVariable } from "./variables.ts";

/** In a server of its own: the shared one may be waiting for the pool, or remember an earlier login. */
export async function survey(options: BridgeOptions, program: Program, signal: AbortSignal): Promise<Survey> {
  const server = await startAppServer(program, { signal });
  const answers = Promise.all([
    readConfiguration(server),
    listModels(server),
    server.request("account/read", {}),
    options.permissions === "allow" ? undefined : checkSandbox(server, program),
    installedSkills(server),
  ]);
  const [config, catalogue, login, sandbox, skills] = await handshake(server.process, answers, signal);
  await server.process.stop();
  const { account, requiresOpenaiAuth } = protocol.account.parse(login);
  const key = keyVariable(config);
  const warnings = droppedVariables(config, options, program).map(({ en }) => en);
  if (sandbox?.problem) warnings.unshift(unsandboxedWarning(NAME, sandbox.problem));
  const details = {
    version: server.version,
    payer: key ? `the key in ${key}` : payerOf(account),
    sandboxed: sandbox !== undefined && !sandbox.problem,
    warnings,
  };
  const found = { models: catalogue.map(({ model }) => model), skills, details };
  if (key && !program.env[key]) {
    return {
      ...found,
      problem: {
        en: `${NAME}'s model provider needs ${key}. Add it to the agent's env.`,
        zh: `${NAME} 的模型提供方需要 ${key}。请把它添加到该智能体的 env 中。`,
      },
    };
  }
  if (!key && requiresOpenaiAuth && !account)
    return {
      ...found,
      problem: joinWords([{ en: `${NAME} is not logged in.`, zh: `${NAME} 尚未登录。` }, LOGIN_REMEDY]),
    };
  return found;
}

function payerOf(account: protocol.Account | null | undefined): string | undefined {
  if (account?.type === "apiKey") return `the API key that ${NAME} is logged in with`;
  if (account?.type === "chatgpt") return `the ChatGPT login${account.email ? ` of ${account.email}` : ""}`;
  return account?.type;
}
