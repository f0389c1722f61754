import { randomUUID } from "node:crypto";
import {
  type AgentProvider,
  type Attachment,
  checkTurnEvent,
  errorMessage,
  type Json,
  type Owner,
  type PastTurn,
  type TurnControls,
  type TurnEvent,
  type TurnRequest,
  type UnpromptedTurn,
} from "@coffer/agent-registry";
import { RECAP_ENDING } from "../../model/default-script.ts";

/** What a test may set for one turn. Unless given, the owner denies everything and answers nothing. */
export interface TestTurnOptions extends Pick<TurnRequest, "effort" | "planning" | "skill" | "language"> {
  /** They are also given to the turns that the agent later begins by itself. */
  readonly tools?: TurnRequest["tools"];
  readonly model?: string;
  readonly attachments?: readonly Attachment[];
  readonly owner?: Partial<Owner>;
  readonly instructions?: string;
  readonly repositories?: readonly string[];
  readonly requester?: TurnRequest["requester"];
}

/** All that a turn reported. */
export interface TurnResult {
  readonly events: readonly TurnEvent[];
  /** Its messages, with a blank line between them. */
  readonly reply: string;
  readonly notices: readonly string[];
  readonly usage: { readonly inputTokens: number; readonly outputTokens: number } | undefined;
  /** The message of what it threw, if it did. */
  readonly error: string | undefined;
}

/** A turn under way. Awaiting it gives the result, and never rejects. */
export interface TestTurn extends Promise<TurnResult> {
  /** The events so far. */
  readonly events: readonly TurnEvent[];
  abort(): void;
}

/** Drives a provider as the switchboard does, keeping one conversation's resume state and history. */
export interface TestConversation {
  readonly id: string;
  /** Replace it to go on with another instance, as after a restart. */
  provider: AgentProvider;
  resume: Json;
  readonly history: PastTurn[];
  /** The turns that the agent began by itself, each run as soon as no other is running. */
  readonly unprompted: readonly TestTurn[];
  send(prompt: string, options?: TestTurnOptions): TestTurn;
  compact(options?: TestTurnOptions): TestTurn;
  /** Tells the provider that such a turn is likely soon, and resolves once it is ready. */
  prepare(options?: TestTurnOptions): Promise<void>;
  /** Gives words to the running turn, and resolves to whether it took them. */
  steer(text: string): Promise<boolean>;
}

const NOBODY: Owner = { approve: async () => false, ask: async () => undefined };

const INSTRUCTIONS =
  "You are answering in a chat, on a small screen.\n\nYou can send files from the workspace.";

/** Opens a conversation with `provider`, for a test. */
export function testConversation(provider: AgentProvider, workspace: string): TestConversation {
  const unprompted: TestTurn[] = [];
  let latest: Promise<unknown> = Promise.resolve();

  function start(kind: PastTurn["kind"], prompt: string, options: TestTurnOptions, run: UnpromptedTurn) {
    const stop = new AbortController();
    const owner: Owner = { ...NOBODY, ...options.owner };
    const events: TurnEvent[] = [];
    const finished = latest.then(async () => {
      let error: string | undefined;
      try {
        for await (const event of run({ signal: stop.signal, owner, tools: options.tools })) {
          checkTurnEvent(event);
          events.push(event);
          // Through JSON, as a store would keep it.
          if (event.type === "resume") conversation.resume = JSON.parse(JSON.stringify(event.state));
        }
      } catch (thrown) {
        error = errorMessage(thrown, options.language);
      }
      const result = resultOf(events, error);
      const outcome = stop.signal.aborted ? "interrupted" : error === undefined ? "done" : "error";
      const { attachments = [] } = options;
      conversation.history.push({ kind, prompt, attachments, reply: result.reply, outcome });
      return result;
    });
    latest = finished;
    return Object.assign(finished, { events, abort: () => stop.abort() });
  }

  function requestFor(prompt: string, options: TestTurnOptions, controls: TurnControls): TurnRequest {
    const {
      model,
      effort,
      planning,
      skill,
      language,
      attachments = [],
      instructions = INSTRUCTIONS,
    } = options;
    const { id, resume, history } = conversation;
    return {
      ...controls,
      conversation: {
        id,
        resume,
        history: async (limit = 20) => history.slice(Math.max(0, history.length - limit)),
        recap: async () => recapOf(history),
        takeTurn: (turn) =>
          void unprompted.push(start("unprompted", "", { owner: options.owner, tools: options.tools }, turn)),
      },
      prompt,
      attachments,
      model,
      effort,
      planning,
      skill,
      language,
      workspace,
      repositories: options.repositories,
      requester: options.requester,
      instructions,
    };
  }

  const conversation: TestConversation = {
    id: randomUUID(),
    provider,
    resume: null,
    history: [],
    unprompted,
    send: (prompt, options = {}) =>
      start("prompt", prompt, options, (controls) =>
        conversation.provider.run(requestFor(prompt, options, controls)),
      ),
    async prepare(options = {}) {
      const { workspace, repositories, requester, language, instructions } = requestFor("", options, {
        signal: AbortSignal.abort(),
        owner: NOBODY,
      });
      const { id, resume } = conversation;
      const expected = { workspace, repositories, requester, language, instructions, tools: options.tools };
      await conversation.provider.prepare?.({ ...expected, conversation: { id, resume } });
    },
    async steer(text) {
      // A turn that was just sent begins first.
      await Promise.resolve();
      return conversation.provider.steer?.(conversation.id, text) ?? false;
    },
    compact: (options = {}) =>
      start("compact", "", options, (controls) => {
        if (!conversation.provider.compact) throw new Error("This provider cannot compact.");
        return conversation.provider.compact(requestFor("", options, controls));
      }),
  };
  return conversation;
}

function recapOf(history: readonly PastTurn[]): string {
  const turns = history.map(({ prompt, reply }) => `User:\n> ${prompt}\nAssistant:\n> ${reply}`);
  return turns.length > 0 ? [...turns, RECAP_ENDING].join("\n\n") : "";
}

function resultOf(events: readonly TurnEvent[], error: string | undefined): TurnResult {
  const texts = (type: "text" | "notice") =>
    events.flatMap((event) => (event.type === type ? event.text : []));
  let usage: TurnResult["usage"];
  for (const event of events) {
    if (event.type !== "usage") continue;
    usage = {
      inputTokens: (usage?.inputTokens ?? 0) + event.inputTokens,
      outputTokens: (usage?.outputTokens ?? 0) + event.outputTokens,
    };
  }
  return { events, reply: texts("text").join("\n\n"), notices: texts("notice"), usage, error };
}
