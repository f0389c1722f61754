import { CofferError } from "@coffer/agent-registry";
import type { Peer } from "./records.ts";

/** Names a person within a channel: in the audit log, and as the key of their record. */
export function actorOf(who: Pick<Peer, "chatId" | "senderId">): string {
  return who.senderId === null ? `chat:${who.chatId}` : `sender:${who.senderId}`;
}

/** What `Store.forget` fails with while the person has a turn that is queued or running. */
export function personBusy(): CofferError {
  return new CofferError(
    "PERSON_BUSY",
    "This person has a turn that is queued or running, so nothing was erased. Wait for it to end, or unpair them, which ends it. Then try again.",
  );
}
