import type { Translated } from "@coffer/agent-registry";
import { inLanguage, type Words } from "./words.ts";

/** What the bridges tell the owner in their own words. `agent` is the CLI's name. */
export const notices = {
  memoryLost: (agent: string): Translated => ({
    en: `${agent} could not resume this conversation, so it goes on from Coffer's transcript of the earlier turns.`,
    zh: `${agent} 无法恢复这个对话，将根据 Coffer 保存的对话记录继续。`,
  }),
  historyRefused: (agent: string): Translated => ({
    en: `The model's server keeps refusing something earlier in this conversation, such as a picture. ${agent} goes on from Coffer's transcript, which has only the text.`,
    zh: `模型服务器一直拒绝这个对话中较早的某项内容（例如图片）。${agent} 将根据 Coffer 保存的纯文字记录继续。`,
  }),
  inTerminal: {
    en: "This conversation is open in a terminal, so this turn waits until that is closed. To go on without it, stop the turn and open a new conversation.",
    zh: "这个对话正在终端中打开，本轮会等到终端关闭后再运行。如果不想等待，请停止本轮并新建对话。",
  },
  terminalToClose: { en: "the terminal to close this conversation", zh: "终端关闭这个对话" },
  unknownSkill: (agent: string, name: string): Translated => ({
    en: `${agent} has no skill named "${name}" that a chat can run.`,
    zh: `${agent} 没有可在聊天中运行的技能“${name}”。`,
  }),
  nothingToCompact: { en: "Nothing to compact yet.", zh: "还没有可压缩的内容。" },
  retrying: (agent: string, cause: Words): Translated => ({
    en: `${agent} is retrying a failed request to its model (${inLanguage(cause, "en")}). This can take minutes.`,
    zh: `${agent} 向模型发出的请求失败（${inLanguage(cause, "zh")}），正在重试，可能需要几分钟。`,
  }),
  noise: (agent: string): Translated => ({
    en: `${agent} printed something that Coffer does not understand. It was ignored.`,
    zh: `${agent} 输出了 Coffer 无法理解的内容，已忽略。`,
  }),
  modelChanged: (agent: string, from: string, to: string): Translated => ({
    en: `${agent} answered with ${to} instead of ${from}.`,
    zh: `${agent} 使用了 ${to} 回答，而不是 ${from}。`,
  }),
  stillWorking: (agent: string): Translated => ({
    en: `${agent} may still be running what this turn started. That ends once its other conversations' turns are over.`,
    zh: `${agent} 可能仍在运行本轮启动的任务。等它的其他对话结束当前轮次后，这些任务就会停止。`,
  }),
  subAgentStopped: {
    en: "A sub-agent was stopped, since a member's sub-agents must use the conversation's model.",
    zh: "已停止一个子智能体，因为成员的子智能体必须使用当前对话的模型。",
  },
  displaced: {
    en: "This conversation's background work was stopped, since someone else was waiting for a place among the agent processes. Ask for it again when you need it.",
    zh: "有其他人在等待智能体进程名额，因此这个对话的后台任务已被停止。需要时请重新启动。",
  },
  pictureMissing: (name: string): Translated => ({
    en: `The picture ${name} can no longer be read, so it was left out.`,
    zh: `图片 ${name} 已无法读取，因此没有发送给智能体。`,
  }),
};
