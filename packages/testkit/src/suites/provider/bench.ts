import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { AgentProvider } from "@coffer/agent-registry";
import { vi } from "vitest";
import { type ScriptedModel, startScriptedModel } from "../../model/server.ts";
import { suiteScript, UNKNOWN_MODEL } from "./agent-behaviour.ts";
import { descendants } from "./processes.ts";
import { type TestConversation, testConversation } from "./test-conversation.ts";

/** What the suite gives a factory. It is the same on every call, so a new instance finds the old one's files. */
export interface ProviderSuiteContext {
  /** A scripted model for the agent to use. An agent with a back end of its own ignores it. */
  readonly model: ScriptedModel;
  /** A throw-away directory. The workspace is `workspace` inside it. */
  readonly directory: string;
}

/** Makes a new instance of the provider under test. */
export type ProviderFactory = (context: ProviderSuiteContext) => AgentProvider | Promise<AgentProvider>;

/** What the rules share: one provider instance at a time, since an agent can be slow to start. */
export interface Bench {
  readonly model: ScriptedModel;
  readonly workspace: string;
  /** The processes that were running before the provider was made. */
  readonly bystanders: ReadonlySet<number>;
  converse(): TestConversation;
  /** Closes the provider, and moves the conversation to a new instance. */
  restart(conversation: TestConversation): Promise<void>;
  /** Waits until `check` stops throwing. */
  eventually(check: () => void): Promise<void>;
  close(): Promise<void>;
}

/** Checks, by the name of the rule. */
export type Rules = Record<string, (bench: Bench) => Promise<void>>;

export async function openBench(factory: ProviderFactory, patienceMs: number): Promise<Bench> {
  const bystanders = descendants();
  const directory = await realpath(await mkdtemp(join(tmpdir(), "coffer-provider-")));
  const model = await startScriptedModel(suiteScript, { knowsModel: (name) => name !== UNKNOWN_MODEL });
  let provider = await factory({ model, directory });
  const workspace = join(directory, "workspace");
  return {
    model,
    workspace,
    bystanders,
    converse: () => testConversation(provider, workspace),
    async restart(conversation) {
      await provider.close?.();
      provider = await factory({ model, directory });
      conversation.provider = provider;
    },
    eventually: (check) => vi.waitFor(check, { timeout: patienceMs, interval: 20 }),
    async close() {
      await provider.close?.();
      await model.close();
      await rm(directory, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
