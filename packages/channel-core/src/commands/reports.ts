import { currentAgent } from "../turns/agents.ts";
import type { LaneDraft } from "../turns/lane-draft.ts";
import { promptExcerpt } from "../turns/prompt-text.ts";
import { modelInForce } from "./model.ts";

export function helpCommand(draft: LaneDraft): void {
  draft.answer(draft.context.messages.help(draft.context.commands.listed()));
}

export async function statusCommand(draft: LaneDraft): Promise<void> {
  const { messages } = draft.context;
  const agent = await currentAgent(draft);
  if (!agent) return draft.answer(messages.noAgents);
  const { running } = draft;
  draft.answer(
    messages.status({
      agent: agent.key,
      model: modelInForce(draft, agent),
      conversation: draft.active,
      running: running && {
        prompt: promptExcerpt(running.parts),
        ms: Date.now() - (running.startedAt ?? running.createdAt),
        waiting: draft.requests?.isOpen ?? false,
      },
      queued: draft.queue.length,
    }),
  );
}

export async function usageCommand(draft: LaneDraft): Promise<void> {
  const { journal, store, messages, name: channel } = draft.context;
  const usage = await journal.patiently(() => store.usage({ channel, peerId: draft.peer.id }));
  const rows = usage.map(({ agentKey, model, turns, inputTokens, outputTokens }) => ({
    agent: agentKey,
    model,
    turns,
    used: inputTokens + outputTokens,
  }));
  draft.answer(rows.length > 0 ? messages.usage(rows) : messages.noUsage);
}
