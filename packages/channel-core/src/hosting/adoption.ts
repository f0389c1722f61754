import type { JobOf } from "../intake/inbox-job.ts";
import type { Lane } from "../turns/lane.ts";

/** Opens a conversation on a session from a terminal, and makes it the one that the lane's next message goes to. */
export async function adoptSession(lane: Lane, job: JobOf<"adopt">): Promise<void> {
  const { id: eventId, conversationId, agentKey: key, title, resume, session } = job;
  await lane.arrivals.join(async () => {
    await lane.activeConversation();
    await lane.transact((draft) => {
      draft.add({ type: "event-received", eventId });
      const conversation = draft.openConversation({ key }, { id: conversationId, title, resume });
      draft.updatePeer({ preferredAgent: key });
      draft.auditIn(conversation, "CHANNEL_SESSION_ADOPTED", { session }, "operator");
      draft.answer(draft.messages.adopted(key, title));
    });
  });
}
