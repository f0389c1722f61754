import type { Language, Translated } from "@coffer/agent-registry";

const ENGLISH = {
  cutShort: "The answer is cut short: the model reached its output limit.",
  filtered: "The model's content filter stopped the answer.",
  brokeOff: (cause?: string): string =>
    cause ? `The answer broke off: ${cause}` : "The answer broke off before its end.",
  noRoomToAnswer:
    "The model reached its output limit before it began to answer. Ask again, or choose another model.",
  noAnswer: "The model gave no answer. Ask again, or choose another model.",
  noSummary: "The model wrote no whole summary, so the history is unchanged.",
  noReason: "No reason was given.",
  failure: (cause: string, model: string, status?: number): string =>
    `${cause} (model "${model}"${status ? `, HTTP ${status}` : ""})`,
  retrying: (cause: string): string => `${cause}. Trying again.`,
  pictureRefused: (cause: string): string =>
    `The model refused the picture, so it answered without seeing it: ${cause}`,
  historyRefused: (cause: string): string =>
    `The model refused the earlier conversation, so it answered without some or all of it: ${cause}`,
  toolsRefused: (cause: string): string =>
    `The model refused its tools, so it answered without them: ${cause}`,
  outOfSteps: (steps: number): string =>
    `I stopped before the end, at my limit of ${steps} rounds of tool calls for one message. Tell me to go on if I should.`,
  serverUnusable: (name: string): string =>
    `The MCP server "${name}" could not be started or reached, so its tools are missing. Check its entry in mcp_servers.`,
  everyCall: (tool: string): string => `every call of ${tool}, with any arguments`,
  unread: (name: string, why: string): string => `${name} was not read: ${why}.`,
  whyOutside: "it is not a file in the workspace",
  whyGone: "it is no longer there",
  whyTooLarge: (kilobytes: number): string =>
    `only pictures and up to ${kilobytes} KB of text fit this model`,
  whyBinary: "it is neither a picture nor UTF-8 text",
  whyNoPictures: "the model cannot be shown it",
};

/** What the agent says in its own voice. */
export type Words = typeof ENGLISH;

const WORDS: Translated<Words> = {
  en: ENGLISH,
  zh: {
    cutShort: "回答不完整：模型达到了输出上限。",
    filtered: "回答被模型的内容过滤拦下了。",
    brokeOff: (cause) => (cause ? `回答中断了：${cause}` : "回答还没结束就中断了。"),
    noRoomToAnswer: "模型还没开始回答就达到了输出上限。请再问一次，或换一个模型。",
    noAnswer: "模型没有给出回答。请再问一次，或换一个模型。",
    noSummary: "模型没有写出完整的摘要，因此历史记录保持不变。",
    noReason: "对方没有说明原因。",
    failure: (cause, model, status) => `${cause}（模型“${model}”${status ? `，HTTP ${status}` : ""}）`,
    retrying: (cause) => `${cause}。正在重试。`,
    pictureRefused: (cause) => `模型拒收了图片，回答时没有看到它：${cause}`,
    historyRefused: (cause) => `模型拒收了之前的对话，回答时缺少其中的部分或全部内容：${cause}`,
    toolsRefused: (cause) => `模型拒收了工具，回答时没有使用它们：${cause}`,
    outOfSteps: (steps) =>
      `任务还没做完：每条消息最多调用 ${steps} 轮工具，现已达到上限。如需继续，请告诉我。`,
    serverUnusable: (name) =>
      `无法启动或连接 MCP 服务器“${name}”，因此缺少它的工具。请检查 mcp_servers 中的对应配置。`,
    everyCall: (tool) => `对 ${tool} 的所有调用，参数不限`,
    unread: (name, why) => `未能读取 ${name}：${why}。`,
    whyOutside: "它不是工作区内的文件",
    whyGone: "它已不存在",
    whyTooLarge: (kilobytes) => `这个模型只能接收图片和 ${kilobytes} KB 以内的文本`,
    whyBinary: "它既不是图片，也不是 UTF-8 文本",
    whyNoPictures: "这个模型看不了图片",
  },
};

export function wordsIn(language: Language = "en"): Words {
  return WORDS[language];
}
