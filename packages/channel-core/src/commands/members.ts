import type { Decision } from "../turns/lane-draft.ts";
import type { Invocation } from "./command.ts";
import { bareWord } from "./parse.ts";

/** `/members open` and `/members close`: whether the channel's members can use the bot in this group with no code. */
export function membersCommand({ argument }: Invocation): Decision {
  const word = bareWord(argument);
  return (draft) => {
    const { messages, peer, roster } = draft;
    if (draft.person.role === "member") return draft.answer(messages.ownersOnly);
    if (peer.chatKind !== "group") return draft.answer(messages.membersOnlyInGroups);
    const openers = roster.peersIn(peer.chatId).filter((one) => one.opensChat);
    const opens = word === "open" || word === "on";
    if (!opens && word !== "close" && word !== "off")
      return draft.answer(messages.groupAccess(openers.length > 0));
    for (const other of opens ? [] : openers)
      if (other.id !== peer.id) roster.updatePeer(draft, { ...other, opensChat: false });
    draft.updatePeer({ opensChat: opens });
    draft.audit(opens ? "CHANNEL_GROUP_OPENED" : "CHANNEL_GROUP_CLOSED", draft.person.key, {
      chat_id: peer.chatId,
      sender_id: peer.senderId,
    });
    draft.answer(messages.groupAccess(opens));
    if (!opens) draft.afterCommit(() => roster.onAccessNarrowed());
  };
}
