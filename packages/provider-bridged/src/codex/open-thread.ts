import { mkdirSync } from "node:fs";
import {
  CofferError,
  isCofferError,
  type Translated,
  type Tree,
  type TurnRequest,
  type Workplace,
} from "@coffer/agent-registry";
import type { BridgeOptions } from "../bridge-options.ts";
import type { ToolEndpoint } from "../host-tools/endpoint.ts";
import { type CodexOffer, offerToCodex } from "../host-tools/for-codex.ts";
import { isMember, needsSandbox } from "../members/member.ts";
import type { Program } from "../process/program.ts";
import { realPath } from "../workspace/paths.ts";
import { type AppServer, NAME, type Route } from "./app-server.ts";
import { type Confinement, confine, type Installation } from "./confinement.ts";
import { overrideAllowRules } from "./operator-rules.ts";
import * as protocol from "./protocol.ts";
import { checkSandbox, type SandboxCheck } from "./sandbox-check.ts";
import { PROFILE, planPermissions, type ThreadSettings, threadSettings } from "./thread-settings.ts";
import { droppedVariables, membersVariables, secretVariables } from "./variables.ts";

const SANDBOX_ADVICE = [
  "Commands in the sandbox can use HTTP and HTTPS: just run them, and the user is asked about each new host.",
  "Escalate only what needs the user's credentials, SSH or a hidden file, such as git push, and always give a justification.",
  "Use $TMPDIR, not /tmp. Each command has its own loopback, so start a server and its client in one command.",
].join(" ");

const checks = new WeakMap<AppServer, SandboxCheck>();

type Notification = Parameters<Route["notified"]>;

/** A thread that is loaded in the server. */
export interface OpenThread {
  readonly id: string;
  readonly resumed: boolean;
  /** What Codex has said of it so far, such as its tokens to date. */
  readonly backlog: readonly Notification[];
  /** The model that it is on. */
  readonly model: string;
  readonly defaultModel: string;
  /** Undefined when it has no sandbox. */
  readonly confinement: Confinement | undefined;
  readonly warnings: readonly Translated[];
  readonly config: protocol.Configuration;
  /** The commands that it runs. */
  readonly tree: Tree;
  readonly offer: CodexOffer;
  /** What it was told about answering in a chat, and about its sandbox. */
  readonly instructions: string;
  permissionsFor(planning: boolean): Promise<object>;
}

export async function readConfiguration(server: AppServer): Promise<protocol.Configuration> {
  return protocol.configuration.parse(await server.request("config/read", {})).config;
}

export async function listModels(server: AppServer): Promise<{ model: string; isDefault: boolean }[]> {
  return protocol.models.parse(await server.request("model/list", {})).data;
}

/** Starts a thread, or resumes `threadId`. */
export async function openThread(
  server: AppServer,
  { options, program, endpoint }: { options: BridgeOptions; program: Program; endpoint: ToolEndpoint },
  request: TurnRequest,
  threadId?: string,
): Promise<OpenThread> {
  mkdirSync(request.workspace, { recursive: true });
  const tree = server.process.branch();
  const { config, confinement, commands, permissions } = await permissionsOf(
    server,
    { options, program },
    request,
    tree.mark,
  );
  const instructions = [request.instructions, confinement && SANDBOX_ADVICE].filter(Boolean).join("\n\n");
  const settings = {
    ...permissions,
    // Ours would replace the owner's own.
    developerInstructions: [config.developer_instructions, instructions].filter(Boolean).join("\n\n"),
  };
  const offer = await offerToCodex(endpoint, request.tools, settings);
  const hasSandbox = async () => !(await sandboxOf(server, program)).problem;
  const configured = options.model ?? config.model ?? undefined;
  const backlog: Notification[] = [];
  try {
    const { thread, model, activePermissionProfile } = protocol.threadOpened.parse(
      threadId
        ? await resume(server, threadId, offer.settings, backlog)
        : await server.request("thread/start", { ...offer.settings, model: configured }),
    );
    if (confinement && activePermissionProfile?.id !== PROFILE) {
      throw new CofferError("AGENT_TOO_OLD", {
        en: `This ${NAME} ignored Coffer's permission profile. Update it.`,
        zh: `这个版本的 ${NAME} 忽略了 Coffer 的权限配置，请更新。`,
      });
    }
    // A resumed thread is on its last model, and Codex takes "default" for a name.
    const catalogue = threadId && !configured ? await listModels(server) : [];
    const defaultModel = configured ?? catalogue.find(({ isDefault }) => isDefault)?.model ?? model;
    const resumed = threadId !== undefined;
    const warnings = [...droppedVariables(config, options, program), ...(confinement?.warnings ?? [])];
    return {
      id: thread.id,
      resumed,
      backlog,
      model,
      defaultModel,
      confinement,
      config,
      tree,
      warnings,
      offer,
      instructions,
      permissionsFor: (planning) => planPermissions(commands, planning, hasSandbox),
    };
  } catch (error) {
    confinement?.remove();
    offer.revoke();
    throw error;
  }
}

/** How a thread's commands are to run. */
interface Permissions {
  readonly config: protocol.Configuration;
  readonly confinement: Confinement | undefined;
  readonly commands: Confinement | "ask" | "allow";
  readonly permissions: ThreadSettings;
}

/** Sets up a thread's sandbox, if it has one. `mark` is added to its commands' variables. */
export async function permissionsOf(
  server: AppServer,
  { options, program }: { options: BridgeOptions; program: Program },
  request: Workplace,
  mark: Readonly<Record<string, string>> = {},
): Promise<Permissions> {
  const [config, mode] = await Promise.all([readConfiguration(server), modeOf(server, program, options)]);
  if (isMember(request) && typeof mode === "string") throw needsSandbox(NAME);
  const confinement =
    typeof mode === "string" ? undefined : await confine({ options, program }, mode, request);
  const secrets = mode === "allow" ? [] : secretVariables(config, program);
  const variables = {
    ...Object.fromEntries(secrets.map((name) => [name, ""])),
    ...(isMember(request) && membersVariables(options, program)),
    ...confinement?.variables,
    ...mark,
  };
  // Under "allow" too, where a rule would let a command out of plan mode's sandbox.
  const project = overrideAllowRules(server.home, options.home, realPath(request.workspace));
  const commands = confinement ?? (mode === "allow" ? mode : "ask");
  return {
    config,
    confinement,
    commands,
    permissions: threadSettings(request.workspace, commands, project, variables),
  };
}

/** The installation to confine, or how to do without a sandbox. */
async function modeOf(
  server: AppServer,
  program: Program,
  { permissions }: BridgeOptions,
): Promise<Installation | "ask" | "allow"> {
  if (permissions === "allow") return "allow";
  const { problem, executable } = await sandboxOf(server, program);
  return problem ? "ask" : { home: server.home, executable };
}

async function sandboxOf(server: AppServer, program: Program): Promise<SandboxCheck> {
  const check = checks.get(server) ?? (await checkSandbox(server, program));
  checks.set(server, check);
  return check;
}

async function resume(server: AppServer, threadId: string, settings: object, backlog: Notification[]) {
  server.routes.set(threadId, { notified: (...notification) => backlog.push(notification) });
  try {
    return await server.request("thread/resume", { ...settings, threadId, excludeTurns: true });
  } catch (error) {
    server.routes.delete(threadId);
    // A thread that is open in another process has lost nothing, and resumes once that lets go of it.
    if (!isCofferError(error, "AGENT_REFUSED") || /active writer|is closing/.test(error.message)) throw error;
    throw new CofferError("AGENT_CANNOT_RESUME", error.message);
  }
}
