import { CofferError, isCofferError, type TurnRequest } from "@coffer/agent-registry";
import type { BridgeOptions } from "../bridge-options.ts";
import type { Tree } from "../process/guard.ts";
import type { Program } from "../process/program.ts";
import { type AppServer, NAME, type Route } from "./app-server.ts";
import { type FileAccess, fileAccess, prepareWorkspace } from "./file-access.ts";
import * as protocol from "./protocol.ts";
import { keyVariable, PROFILE, threadSettings } from "./thread-settings.ts";

const OPENAI_KEYS = ["OPENAI_API_KEY", "CODEX_API_KEY"];

type Notification = Parameters<Route["notified"]>;

/** A thread that is loaded in the server. */
export interface OpenThread {
  readonly id: string;
  readonly resumed: boolean;
  /** What Codex has said of it so far, such as its tokens to date. */
  readonly backlog: readonly Notification[];
  readonly workspace: string;
  /** The model that it is on. */
  readonly model: string;
  readonly defaultModel: string;
  readonly access: FileAccess | undefined;
  readonly config: protocol.Configuration;
  /** The commands that it runs. */
  readonly tree: Tree;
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
  { options, program }: { options: BridgeOptions; program: Program },
  { workspace, instructions }: TurnRequest,
  threadId?: string,
): Promise<OpenThread> {
  prepareWorkspace(options, workspace);
  const config = await readConfiguration(server);
  const access = fileAccess(options, workspace);
  const tree = server.process.branch();
  // Commands run unasked, so `env` would show the model's key to the model.
  const keys = access
    ? [...OPENAI_KEYS, keyVariable(config) ?? ""].filter((name) => name in program.env)
    : [];
  const variables = { ...Object.fromEntries(keys.map((name) => [name, ""])), ...tree.mark };
  const settings = {
    ...threadSettings(workspace, access, variables),
    // Ours would replace the owner's own.
    developerInstructions: [config.developer_instructions, instructions].filter(Boolean).join("\n\n"),
  };
  const configured = options.model ?? config.model ?? undefined;
  const backlog: Notification[] = [];
  const { thread, model, activePermissionProfile } = protocol.threadOpened.parse(
    threadId
      ? await resume(server, threadId, settings, backlog)
      : await server.request("thread/start", { ...settings, model: configured }),
  );
  if (access && activePermissionProfile?.id !== PROFILE) {
    throw new CofferError("AGENT_TOO_OLD", `This ${NAME} ignored Coffer's permission profile. Update it.`);
  }
  // A resumed thread is on its last model, and Codex takes "default" for a name.
  const catalogue = threadId && !configured ? await listModels(server) : [];
  const defaultModel = configured ?? catalogue.find(({ isDefault }) => isDefault)?.model ?? model;
  const resumed = threadId !== undefined;
  return { id: thread.id, resumed, backlog, workspace, model, defaultModel, access, config, tree };
}

async function resume(server: AppServer, threadId: string, settings: object, backlog: Notification[]) {
  server.routes.set(threadId, { notified: (...notification) => backlog.push(notification) });
  try {
    return await server.request("thread/resume", { ...settings, threadId, excludeTurns: true });
  } catch (error) {
    server.routes.delete(threadId);
    // A thread that is open in another process has lost nothing, and resumes once that lets go of it.
    if (!isCofferError(error, "AGENT_REFUSED") || error.message.includes("active writer")) throw error;
    throw new CofferError("AGENT_CANNOT_RESUME", error.message);
  }
}
