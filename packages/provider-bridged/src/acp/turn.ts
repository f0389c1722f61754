import type { PromptResponse, StopReason } from "@agentclientprotocol/sdk";
import type { TurnRequest } from "@coffer/agent-registry";
import type { Emit } from "../process/turn-stream.ts";
import { answeredWithin, INTERRUPT_MS, unlessAborted } from "../process/waiting.ts";
import { listenBetweenTurns } from "./between-turns.ts";
import { modelOptionOf } from "./model-option.ts";
import { decide } from "./permission.ts";
import { promptBlocks } from "./prompt.ts";
import type { Session } from "./session.ts";
import { createTranscript } from "./transcript.ts";

const STOP_NOTICES: Partial<Record<StopReason, string>> = {
  max_tokens: "The answer is cut short: the model reached its output limit.",
  max_turn_requests: "The agent stopped at its limit of model calls for one turn.",
  refusal: "The agent refused to go on.",
};

/** Sends one prompt, and reports what comes of it. On abort it returns once the agent has stopped. */
export async function runPrompt(
  session: Session,
  request: TurnRequest,
  allowAll: boolean,
  emit: Emit,
): Promise<void> {
  const { connection, state } = session;
  const { sessionId } = state;
  const { owner, signal } = request;
  signal.throwIfAborted();
  const prompt = promptBlocks(request, session, emit);

  const over = new AbortController();
  const transcript = createTranscript((event) => {
    if (event.type === "tool-start") session.usedTools = true;
    if (event.type !== "usage") state.briefed = true;
    emit(event);
  });
  connection.listeners.get(sessionId)?.leave?.();
  connection.listeners.set(sessionId, {
    update(update) {
      // An agent may change model by itself, as when one is overloaded.
      if (update.sessionUpdate === "config_option_update")
        session.model = modelOptionOf(update.configOptions);
      else transcript.update(update);
    },
    permission: (asked, takenBack) =>
      decide(
        { ...asked, toolCall: transcript.tool(asked.toolCall) },
        { owner, allowAll, withdrawn: AbortSignal.any([takenBack, over.signal]) },
      ),
  });

  const answer = connection.request("session/prompt", { sessionId, prompt });
  let response: (PromptResponse & { usage?: unknown }) | undefined;
  try {
    response = await unlessAborted(answer, signal);
    state.briefed = true;
  } catch (error) {
    if (!signal.aborted) throw error;
    connection.cancel(sessionId);
    over.abort();
    response = await answeredWithin(INTERRUPT_MS, connection.process, answer);
  } finally {
    over.abort();
    transcript.end(response?.usage);
    connection.listeners.set(sessionId, listenBetweenTurns(request.conversation, allowAll));
  }
  const notice = STOP_NOTICES[response.stopReason];
  if (notice) emit({ type: "notice", text: notice });
}
