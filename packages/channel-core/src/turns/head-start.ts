import type { Agent, Owner } from "@coffer/agent-registry";
import type { Conversation } from "../store/records.ts";
import type { RunningLane } from "./agent-call.ts";
import type { BackgroundWork } from "./background-work.ts";
import { hostTools } from "./host-tools.ts";
import type { LaneDraft, LaneState } from "./lane-draft.ts";
import { briefingOf, workplaceOf } from "./turn-request.ts";

const NOBODY: Owner = { approve: async () => false, ask: async () => undefined };

type PreparingLane = RunningLane & { readonly id: string; readonly background: BackgroundWork };

/** Tells an agent that a turn is likely soon: in `conversation`, or else in a new one. It never rejects. */
export async function prepareAgent(
  lane: PreparingLane,
  { key, provider }: Agent,
  conversation?: Conversation,
): Promise<void> {
  if (!provider.prepare) return;
  const { id = `next ${lane.id}`, number = 0, resume = null } = conversation ?? {};
  // What it starts must end with the pairing, and with this instance's hold on the channel.
  lane.background.track(lane.peer.id, { id, number, agentKey: key });
  try {
    await provider.prepare({
      ...workplaceOf(lane),
      ...briefingOf(lane),
      conversation: { id, resume },
      tools: hostTools({ lane, turnId: "", owner: NOBODY, attach() {} }),
    });
  } catch (error) {
    lane.settings.report(`The agent ${key} could not get ready for a turn`, error, "warn");
  }
}

/** The conversations that this commit leaves with no turn, while another is the active one. */
export function conversationsLeft(before: LaneState, draft: LaneDraft): Conversation[] {
  const isLeft = (id: string | undefined): id is string =>
    id !== undefined &&
    id !== draft.active?.id &&
    id !== draft.running?.conversationId &&
    !draft.queue.some(({ conversationId }) => conversationId === id);
  return [before.activeId, before.running?.conversationId]
    .filter(isLeft)
    .flatMap((id) => before.conversations.get(id) ?? []);
}
