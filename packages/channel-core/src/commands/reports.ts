import type { Decision } from "../turns/lane-draft.ts";
import { promptExcerpt } from "../turns/prompt-text.ts";
import { answer, type Invocation } from "./command.ts";
import { modelInForce } from "./model.ts";

export async function statusCommand({ lane }: Invocation): Promise<Decision> {
  const { messages } = lane.settings;
  const agent = await lane.currentAgent();
  if (!agent) return answer(messages.noAgents);
  return (draft) => {
    const { running } = draft;
    draft.answer(
      messages.status({
        agent: agent.key,
        model: modelInForce(draft, agent),
        conversation: draft.active,
        running: running && {
          prompt: promptExcerpt(running.parts),
          ms: Date.now() - (running.startedAt ?? running.createdAt),
          waiting: lane.run?.requests.open !== undefined,
        },
        queued: draft.queue.length,
      }),
    );
  };
}

export async function usageCommand({ lane }: Invocation): Promise<Decision> {
  const { messages, name: channel } = lane.settings;
  const usage = await lane.read((store) => store.usage({ channel, peerId: lane.peer.id }));
  const rows = usage.map(({ agentKey, model, turns, inputTokens, outputTokens }) => ({
    agent: agentKey,
    model,
    turns,
    used: inputTokens + outputTokens,
  }));
  return answer(rows.length > 0 ? messages.usage(rows) : messages.noUsage);
}
