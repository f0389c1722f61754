import type { Translated, TurnEvent, TurnRequest } from "@coffer/agent-registry";
import type { Claimant } from "./pool.ts";

const A_PLACE: Translated = { en: "a free place among the agent processes", zh: "空闲的智能体进程名额" };

/** Claims a place in the pool for a turn's requester, and tells them if they have to wait for it. */
export function claimantOf(
  { requester, language = "en" }: TurnRequest,
  emit: (event: TurnEvent) => void,
  needed?: AbortSignal,
): Claimant {
  return {
    needed,
    person: requester?.personId,
    mustWait(own) {
      emit({ type: "notice", text: waitingNotice(own)[language] });
      emit({ type: "status", waitingFor: A_PLACE[language] });
    },
  };
}

function waitingNotice(own: number): Translated {
  const remedy: Translated =
    own > 0
      ? {
          en: `Your other conversations hold ${own}. Stopping one, with its background commands, frees its place.`,
          zh: `你的其他对话占用了 ${own} 个。停止其中一个及其后台命令，即可腾出名额。`,
        }
      : { en: "Other people's conversations hold them all.", zh: "名额都被其他人的对话占用了。" };
  return {
    en: `This turn is waiting for ${A_PLACE.en}. ${remedy.en} The limit is processes.max in the config.`,
    zh: `本轮正在等待${A_PLACE.zh}。${remedy.zh}上限由配置中的 processes.max 决定。`,
  };
}
