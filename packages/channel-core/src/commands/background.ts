import type { Decision } from "../turns/lane-draft.ts";
import type { Invocation } from "./command.ts";
import { bareWord } from "./parse.ts";

/** `/background [stop [N]]`: what this chat's conversations have left running. Each holds an agent's process. */
export function backgroundCommand({ lane, argument }: Invocation): Decision {
  const { background } = lane;
  const [stop, digits] = /^stop(?:\s+#?(\d{1,9}))?$/.exec(bareWord(argument)) ?? [];
  return (draft) => {
    const { messages } = draft;
    const busy = background.busy(draft.peer.id).filter(({ number }) => number === Number(digits ?? number));
    if (busy.length === 0) {
      draft.answer(messages.noBackground);
    } else if (stop) {
      draft.answer(messages.backgroundStopped(busy.length));
      draft.afterCommit(() => {
        for (const conversation of busy) background.end(conversation);
      });
    } else {
      const rows = busy.map((one) => ({
        number: one.number,
        agent: one.agentKey,
        commands: background.commandsOf(one),
      }));
      draft.answer(messages.background(rows));
    }
  };
}
