/** Spells a built-in command as the owner types it, which an embedder may have changed. */
export type CommandSpelling = (name: string) => string;

const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

function duration(ms: number): string {
  if (ms < 59_950) return `${(Math.max(ms, 0) / 1000).toFixed(1)}s`;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

function tokens(amount: number): string {
  if (amount < 1000) return count(amount, "token");
  return amount < 999_950 ? `${(amount / 1e3).toFixed(1)}k tokens` : `${(amount / 1e6).toFixed(1)}M tokens`;
}

const megabytes = (bytes: number): string => `${Number((bytes / 1024 / 1024).toFixed(1))} MB`;
const line = (...fields: (string | false)[]): string => fields.filter(Boolean).join(" · ");
const mark = (current: boolean): string => (current ? "●" : "○");

/** Everything that the bot says in its own voice. All of it is plain text, never markup. */
// biome-ignore format: one message to a line reads as a table
export const defaultMessages = (command: CommandSpelling, prefix: string) => ({
  summaryDone: (tools: number, ms: number, used: number) => line("✅ done", count(tools, "tool"), duration(ms), used > 0 && tokens(used)),
  summaryError: (tools: number, ms: number, cause: string) => line("❌ error", count(tools, "tool"), duration(ms), cause),
  summaryInterrupted: (tools: number, ms: number, why: string) => line("⏹ interrupted", count(tools, "tool"), duration(ms), why),
  whyStopped: command("stop"),
  whyRestart: (prompt: string) => prompt ? `a restart cut off “${prompt}”. Send ${command("retry")} to run it again.` : "a restart",
  whyTimeLimit: (ms: number) => `the time limit of ${duration(ms)}`,
  whyUnpaired: "this chat was unpaired",
  whyDisabled: "the operator disabled this channel",
  emptyReply: "The agent ended its turn without a reply.",
  causeWithModel: (cause: string, model: string) => `${cause} (the model is set to ${model}; ${command("model")} default undoes that)`,
  causeAgentGone: (key: string) => `the agent ${key} is no longer configured`,
  causeReplyTooLong: (limit: number) => `the reply passed the limit of ${limit} characters`,
  causePromptTooLong: (limit: number) => `with what it quotes, the message is over the limit of ${limit} characters`,
  causeNothingReadable: "nothing in the message could be read",
  causeNotStored: "the database refused this turn's result",

  paired: `Paired. Send a message to start, or ${command("help")} for the commands.`,
  pairedGroup: `Paired. Mention me or reply to me to start, or send ${command("help")} for the commands.`,
  replaced: "Someone else has used a pairing code and is now this bot's owner. Your chats with it are no longer paired.",
  secretBlanked: "Your message held one of this gateway's secrets, so the agent gets [redacted] in its place.",
  notDelivered: (why: string) => `A message for this chat could not be delivered: ${why}`,
  bareMention: "Put your request in the same message as the mention.",
  codeInvalid: "This chat is already paired, and that is not an open pairing code.",
  gap: "Coffer was out of reach for a while, and this platform does not keep what is sent meanwhile. If a message of yours got no answer, send it again.",
  queueFull: (limit: number, prompt: string) => `The queue is full (${limit} waiting), so “${prompt}” was not taken. Send it again later, or ${command("stop")} to clear the queue.`,
  promptTooLong: (limit: number) => `That message is over the limit of ${limit} characters and was not taken. Send it as a file.`,
  restNotTaken: "The rest of that long message was not taken either.",
  notStored: "The database refused that message, so it was not taken. Try sending it another way.",
  noAgents: "No agent is configured, so that message was not taken. The operator needs to add one.",
  agentGone: (gone: string, used: string) => `The agent ${gone} is no longer configured, so this is a new conversation with ${used}.`,
  unreadable: (what: string) => `That ${what} cannot be read. Send text, a picture or a document.`,
  filesUnsupported: "files cannot be passed on in this chat",
  fileTooLarge: (limit: number) => `it is over the limit of ${megabytes(limit)}`,
  fileOutsideWorkspace: "it is not a file inside the workspace",
  fileHoldsSecret: "it holds one of Coffer's secrets",
  fileChanged: "it changed before it could be sent",
  diskFull: "the gateway's disk is full",
  tooManyFiles: (limit: number) => `a reply can carry ${limit} files`,
  fileNotReceived: (name: string, why: string) => `The agent did not get ${name}: ${why}.`,
  fileNotSent: (name: string, why: string) => `Could not send ${name}: ${why}.`,
  quotedMessage: "the quoted message",
  filesWithCommand: "A command takes no files. Send them again with a message.",
  wordsWithCommand: (words: string) => `“${words}” did not reach the agent. Send it as a message of its own.`,
  continuesInFile: (name: string) => `The whole text is in ${name}.`,
  progress: (earlier: number, lines: readonly string[]) => [...(earlier > 0 ? [`… ${earlier} earlier`] : []), ...lines].join("\n"),

  approvalHeading: (agent: string, tool: string) => `${agent} asks to use ${tool}:`,
  approvalFooter: (covers: string | undefined) => `Answer with ${command("approve")} or ${command("deny")}.${covers ? `\n“${command("approve")} always” allows this for the rest of the conversation: ${covers}.` : ""}`,
  approvalUnconfined: "⚠️ This runs outside the sandbox, with the operator's rights.",
  allowLabel: "Allow",
  allowAlwaysLabel: "Allow for this conversation",
  denyLabel: "Deny",
  allowed: "Allowed.",
  allowedAlways: (covers: string) => `Allowed for this conversation: ${covers}.`,
  denied: "Denied.",
  approvalExpired: "No answer came in time, so the request was denied.",
  approvalWaiting: `That message is queued as a new prompt. The agent is waiting for ${command("approve")} or ${command("deny")} first.`,
  yesOrNo: `Only ${command("approve")} or ${command("deny")} answers the request, so that did not reach the agent.`,
  approveUsage: `Send ${command("approve")}, or ${command("approve")} always where the request offers it. Nothing was allowed.`,
  answerTooEarly: "That answer came too soon to be meant for the request that is open now, so it decided nothing. Read the request, then answer it.",
  questionWaiting: "That message is queued as a new prompt. The agent is waiting for an answer to its question first: send one as a short text, with no file.",
  buttonForOtherAgent: "That button was for another agent, so nothing changed.",
  noApproval: "No approval is waiting.",
  requestClosed: "That request is no longer open.",
  question: (text: string, options: readonly string[], multiple: boolean) => [text, options.map((option, index) => `${index + 1}. ${option}`).join("\n"), options.length === 0 ? "Type your answer." : `Answer with ${multiple ? "one or more numbers" : "a number"}, or in your own words.`].filter(Boolean).join("\n\n"),
  answered: (answer: string) => `Answered: ${answer}`,
  questionExpired: "No answer came in time, so the agent goes on without one.",

  describeAgent: "List the agents, or switch to one",
  describeModel: "Show or change this conversation's model",
  describeNew: "Start a new conversation",
  describeStop: "Stop the running turn and drop the queue",
  describeRetry: "Run the last failed prompt again",
  describeCompact: "Have the agent shorten its context",
  describeStatus: "Show the agent, model and queue",
  describeHistory: "List this chat's conversations",
  describeResume: "Go back to a conversation by number",
  describeUsage: "Show turns and tokens",
  describeApprove: "Allow what the agent asked for",
  describeDeny: "Refuse what the agent asked for",
  describeBackground: "List or stop background commands",
  describeHelp: "List the commands",
  help: (commands: readonly { name: string; description: string }[]) => ["Send a message and the agent works on it.\n", ...commands.map(({ name, description }) => `${prefix}${name} – ${description}`)].join("\n"),
  unknownCommand: (name: string) => `There is no command ${prefix}${name}. Send ${command("help")} for the list. To say this to the agent, put a word before it.`,
  commandFailed: (name: string, cause: string) => `${prefix}${name} failed: ${cause}`,

  agentList: (agents: readonly { key: string; current: boolean; problem?: string }[]) => [...agents.map(({ key, current, problem }) => `${mark(current)} ${key}${current ? " (current)" : ""}${problem ? ` – unavailable: ${problem}` : ""}`), `\nSwitch with ${command("agent")} and a name. That starts a new conversation.`].join("\n"),
  agentUnknown: (typed: string, valid: readonly string[]) => `There is no agent “${typed}”. Choose from: ${valid.join(", ") || "none"}.`,
  agentUnavailable: (key: string, why: string, valid: readonly string[]) => `${key} is unavailable: ${why}\nChoose from: ${valid.join(", ") || "none"}.`,
  agentSilent: "it did not answer in time",
  agentSwitched: (key: string) => `Switched to ${key} in a new conversation. It stays your agent until you switch again.`,
  agentKept: (key: string) => `Already on ${key}. The conversation goes on.`,
  modelInForce: (chosen: string | undefined, fallback: string | undefined) => chosen ? `${chosen} (chosen for this conversation)` : fallback ? `${fallback} (the default)` : "the agent's default",
  modelList: (inForce: string, choices: readonly string[]) => `Model: ${inForce}${choices.length > 0 ? `\nChoices: ${choices.join(", ")}` : ""}\n\nChange it with ${command("model")} and a name, or ${command("model")} default.`,
  modelUnknown: (typed: string, valid: readonly string[]) => `There is no model “${typed}”. Choose from: ${valid.join(", ")}.`,
  modelNameTooLong: (limit: number) => `A model name is one line of at most ${limit} characters. Nothing changed.`,
  modelSwitched: (model: string) => `Model set to ${model}, from the next turn and for this conversation only.`,
  modelCleared: "Back to the default model from the next turn.",
  conversationOpened: (key: string) => `New conversation with ${key}.`,
  stopped: (running: boolean, dropped: number) => `${running ? "Stopping the running turn." : "Nothing is running."}${running || dropped > 0 ? ` Dropped ${count(dropped, "queued message")}.` : ""}`,
  retrying: (prompt: string, elsewhere: number | undefined) => `Running again${elsewhere ? `, in conversation ${elsewhere}` : ""}: “${prompt}”`,
  nothingToRetry: "There is nothing to retry yet.",
  nothingToCompact: "There is no conversation to compact yet.",
  compacted: "The context is shorter now.",
  compactUnsupported: (key: string) => `${key} cannot shorten its context. ${command("new")} starts afresh.`,
  status: (status: { agent: string; model: string; conversation?: { number: number; id: string }; running?: { prompt: string; ms: number; waiting: boolean }; queued: number }) => [
    `Agent: ${status.agent}`,
    `Model: ${status.model}`,
    `Conversation: ${status.conversation ? `${status.conversation.number} (${status.conversation.id})` : "none yet"}`,
    `Turn: ${status.running ? `running for ${duration(status.running.ms)}${status.running.waiting ? ", waiting for you" : ""}${status.running.prompt && `: “${status.running.prompt}”`}` : "idle"}`,
    `Queue: ${status.queued}`,
  ].join("\n"),
  history: (rows: readonly { number: number; agent: string; title: string | null; day: string; active: boolean }[]) => [...rows.map((row) => `${mark(row.active)} ${row.number}. ${line(row.agent, row.day, row.title ?? "(empty)")}${row.active ? " (active)" : ""}`), `\nGo back to one with ${command("resume")} and its number.`].join("\n"),
  background: (rows: readonly { number: number; agent: string; commands: readonly string[] }[]) => [...rows.map((row) => `Conversation ${row.number} (${row.agent}):\n${row.commands.map((text) => `• ${text}`).join("\n")}`), `\nEnd them all with ${command("background")} stop, or add a conversation's number.`].join("\n"),
  noBackground: "Nothing of yours is running in the background.",
  backgroundStopped: (conversations: number) => `Ended the background commands of ${count(conversations, "conversation")}.`,
  noHistory: "No conversations yet.",
  resumeUnknown: `Send ${command("resume")} with a number from ${command("history")}.`,
  resumeAgentGone: (key: string) => `That conversation's agent, ${key}, is no longer configured.`,
  resumed: (number: number, key: string, title: string | null) => `Back in conversation ${number} with ${key}${title ? `: “${title}”` : "."}`,
  usage: (rows: readonly { agent: string; model: string | null; turns: number; used: number }[]) => rows.map((row) => line(row.agent, row.model ?? "default model", count(row.turns, "turn"), row.used > 0 && tokens(row.used))).join("\n"),
  noUsage: "No turns yet.",
});

/** The keys and shapes that `messages` can replace. */
export type Messages = Readonly<ReturnType<typeof defaultMessages>>;
