import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { CofferError } from "@coffer/agent-registry";
import { type Config, loadConfig } from "../config/load-config.ts";
import { findGateway } from "../home/claim.ts";
import { type Home, locateHome, makePrivate, openHome } from "../home/home.ts";
import { saveVariables } from "../home/save-variables.ts";
import { writePrivateFile } from "../home/text-file.ts";
import { readDotEnv, readVariables } from "../home/variables.ts";
import { AS_SERVICE, agentVariables, agentVariablesFile } from "../service/agent-variables.ts";
import { launchd } from "../service/launchd.ts";
import type { ServiceManager, Step } from "../service/manager.ts";
import { systemd } from "../service/systemd.ts";
import { print, write } from "../terminal/output.ts";

/** What finds the agents, their logins and the network. A service starts without the shell's environment. */
const CARRIED =
  /^(PATH|LANG|CLAUDE_CONFIG_DIR|CODEX_HOME|NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|(HTTPS?|NO)_PROXY)$/i;
const ALWAYS_SET = /^(HOME|USER|LOGNAME|SHELL|COFFER_HOME)$/;

export async function service(action: "install" | "uninstall" | "print"): Promise<void> {
  const manager = managerFor(locateHome());
  if (action === "print") return write(manager.definition);
  if (action === "install") return install(openHome(), manager);
  if (!existsSync(manager.path)) return print("The service is not installed.");
  manager.uninstall.forEach(run);
  rmSync(manager.path);
  rmSync(agentVariablesFile(locateHome()), { force: true });
  await print(`Stopped the service and removed ${manager.path}`);
}

async function install(home: Home, manager: ServiceManager): Promise<void> {
  const variables = readVariables(home);
  const config = await loadConfig(home, variables);
  const reinstalling = existsSync(manager.path);
  const gateway = findGateway(home);
  if (gateway && !reinstalling) {
    throw new CofferError(
      "ALREADY_RUNNING",
      `A gateway is already running (process ${gateway.pid}). Stop it first, so that the service can take over.`,
    );
  }

  const saved = readDotEnv(home);
  const missing = config.variablesUsed.filter((name) => !saved[name] && isLeftBehind(name));
  saveVariables(home, Object.fromEntries(missing.map((name) => [name, variables[name] ?? ""])));
  makePrivate(home);
  if (missing.length > 0)
    await print(`Saved ${missing.join(", ")} to ${home.dotEnv}, where the service reads them.`);

  await saveAgentVariables(home, config);

  mkdirSync(dirname(manager.path), { recursive: true });
  writePrivateFile(manager.path, manager.definition);
  try {
    manager.install.forEach(run);
  } catch (error) {
    if (!reinstalling) rmSync(manager.path);
    throw error;
  }
  await print([`Installed ${manager.path} and started the service.`, ...manager.notes].join("\n"));
}

function isLeftBehind(name: string): boolean {
  return !CARRIED.test(name) && !ALWAYS_SET.test(name);
}

async function saveAgentVariables(home: Home, config: Config): Promise<void> {
  const path = agentVariablesFile(home);
  const variables = Object.entries(await agentVariables(config)).filter(([name]) => isLeftBehind(name));
  writePrivateFile(path, `${JSON.stringify(Object.fromEntries(variables), null, 2)}\n`);
  const names = variables.map(([name]) => name).sort();
  if (names.length > 0) await print(`Saved ${names.join(", ")} to ${path}, for the service's agents.`);
  if (names.includes("SSH_AUTH_SOCK")) {
    await print("If SSH_AUTH_SOCK changes when you next log in, run this command again.");
  }
}

function managerFor(home: Home): ServiceManager {
  const carried = Object.entries(process.env).filter(([name, value]) => value && CARRIED.test(name));
  const spec = {
    command: [process.execPath, realpathSync(process.argv[1] ?? ""), "start"],
    environment: { COFFER_HOME: home.root, [AS_SERVICE]: "1", ...Object.fromEntries(carried) },
    directory: home.root,
  };
  if (process.platform === "linux") return systemd(spec);
  if (process.platform === "darwin") return launchd(spec);
  throw new CofferError(
    "NO_SERVICE_MANAGER",
    "A service needs systemd or launchd. Have another supervisor run: coffer start",
  );
}

function run({ command: [program, ...args], mayFail }: Step): void {
  const { error, status, stderr } = spawnSync(program, args, { encoding: "utf8", timeout: 60_000 });
  if (status === 0 || mayFail) return;
  const missing = (error as NodeJS.ErrnoException | undefined)?.code === "ENOENT";
  const cause = missing ? `${program} is not installed` : (error?.message ?? stderr.trim());
  throw new CofferError(
    "SERVICE_FAILED",
    `"${program} ${args.join(" ")}" failed: ${cause}\nRun this from a login session, or have another supervisor run: coffer start`,
  );
}
