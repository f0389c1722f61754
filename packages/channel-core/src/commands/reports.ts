import type { Decision } from "../turns/lane-draft.ts";
import { chosenModel } from "../turns/lane-draft.ts";
import { resetsAt, tokensToday } from "../turns/member-limits.ts";
import { promptExcerpt } from "../turns/prompt-text.ts";
import { answer, type Invocation } from "./command.ts";
import { modelInForce } from "./model.ts";

export async function statusCommand({ lane }: Invocation): Promise<Decision> {
  const { messages } = lane.settings;
  const agent = await lane.currentAgent();
  if (!agent) return answer(messages.noAgents);
  return (draft) => {
    const { running, active } = draft;
    const named = (active && chosenModel(active)) ?? agent.provider.models?.default;
    draft.answer(
      messages.status({
        agent: agent.key,
        model: modelInForce(draft, agent),
        lastModel: active?.lastModel === named ? undefined : active?.lastModel,
        effort: active?.effort,
        planning: active?.planning,
        context: active?.context,
        conversation: active,
        running: running && {
          prompt: promptExcerpt(running.parts),
          ms: Date.now() - (running.startedAt ?? running.createdAt),
          waiting: lane.run?.requests.open !== undefined,
          waitingFor: lane.run?.waitingFor,
        },
        background: active && lane.background.commandsOf(active),
        unattended: lane.sides.flatMap((side) =>
          side !== lane && side.running ? promptExcerpt(side.running.parts) : [],
        ),
        queued: draft.queue.length,
      }),
    );
  };
}

export async function usageCommand({ lane }: Invocation): Promise<Decision> {
  const { agents, messages, name: channel } = lane.settings;
  const usage = await lane.read((store) => store.usage({ channel, peerId: lane.peer.id }));
  if (usage.length === 0) return answer(messages.noUsage);
  const rows = usage.map((row) => ({
    ...row,
    agent: row.agentKey,
    used: row.inputTokens + row.outputTokens,
  }));
  const quotas = [...new Set(usage.map((row) => row.agentKey))].flatMap((agent) =>
    agents.quotas(agent).map(({ used, windowMs, resetsAt }) =>
      messages.quota({
        agent,
        left: Math.max(1 - used, 0),
        windowMs,
        resetsInMs: resetsAt && resetsAt - Date.now(),
      }),
    ),
  );
  const { dailyTokens } = lane.settings.limits ?? {};
  const limit =
    dailyTokens === undefined
      ? []
      : [messages.dailyUsage(tokensToday(lane.person), dailyTokens, resetsAt() - Date.now())];
  return answer([messages.usage(rows), ...limit, ...quotas].join("\n"));
}
