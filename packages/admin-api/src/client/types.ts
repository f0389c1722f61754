import type { z } from "zod";
import type * as answers from "../schemas/answers.ts";
import type * as automation from "../schemas/automation.ts";
import type * as changes from "../schemas/changes.ts";
import type * as requests from "../schemas/requests.ts";
import type * as terminal from "../schemas/terminal.ts";

/** Every channel and routable agent. */
export type Status = z.infer<typeof answers.status>;
/** A channel's health, backlog and peers. */
export type Channel = z.infer<typeof answers.channel>;
/** A chat and its sender, paired to a channel. */
export type Peer = z.infer<typeof answers.peer>;
/** A peer that has been unpaired. */
export type RevokedPeer = z.infer<typeof answers.revokedPeer>;
/** Someone who is paired to a channel, with their role, chats and allowance. */
export type Person = z.infer<typeof answers.person>;
/** How much of a person's history was erased. */
export type Forgotten = z.infer<typeof answers.forgotten>;
/** A routable agent, and whether it can take a turn. */
export type Agent = z.infer<typeof answers.agent>;
/** A pairing code that has not been used, without its text. */
export type OpenCode = z.infer<typeof answers.openCode>;
/** A code for the owner to send to the bot. */
export type Pairing = z.infer<typeof answers.pairing>;
/** One entry of the audit log. */
export type AuditRecord = z.infer<typeof answers.auditRecord>;
/** The newest record of one resource's chain. */
export type AuditHead = z.infer<typeof answers.auditHead>;
/** The result of checking the audit log's chains. */
export type Verification = z.infer<typeof answers.verification>;
/** A run of turns with one agent. */
export type Conversation = z.infer<typeof answers.conversation>;
/** Someone who is or was paired. */
export type HistoryPerson = z.infer<typeof answers.historyPerson>;
/** What history can be filtered by. */
export type HistoryNames = z.infer<typeof answers.historyNames>;
/** A turn without its text. */
export type TurnOutline = z.infer<typeof answers.turnOutline>;
/** One prompt and what came of it. */
export type Turn = z.infer<typeof answers.turn>;
/** Text with its Markdown already read. */
export type StyledText = z.infer<typeof answers.styledText>;
/** Totals for one agent and model. */
export type UsageRow = z.infer<typeof answers.usageRow>;
/** Something that has just happened on this instance. */
export type LiveEvent = z.infer<typeof answers.liveEvent>;
/** What a restore wrote. */
export type Restored = z.infer<typeof answers.restored>;
/** Signs one browser in to the console. */
export type Ticket = z.infer<typeof answers.ticket>;
/** A bearer token for the console. */
export type Session = z.infer<typeof answers.session>;
/** The console's chat, or what has changed in it. */
export type Chat = z.infer<typeof answers.chat>;
/** One message of the console's chat. */
export type ChatMessage = z.infer<typeof answers.chatMessage>;
/** A file in the console's chat. */
export type ChatFile = z.infer<typeof answers.chatFile>;
/** A prompt that is stored and, if it was waited for, its turn. */
export type PromptReceipt = z.infer<typeof automation.promptReceipt>;
/** A prompt that runs later or regularly. */
export type Schedule = z.infer<typeof automation.schedule>;

/** Where a prompt goes, and whether to wait for its turn. */
export type PromptOptions = Omit<z.input<typeof automation.newPrompt>, "text"> & {
  /** Printable ASCII. A prompt whose key has been used on the channel does not run again. */
  readonly idempotencyKey?: string;
};
/** What a schedule is made from. */
export type NewSchedule = z.input<typeof automation.newSchedule>;
/** Which peers to revoke. Empty means all. */
export type UnpairFilter = z.input<typeof requests.unpair>;
/** Which audit records to read. */
export type AuditQuery = Omit<z.input<typeof requests.audit>, "format">;
/** The newest `limit` turns that are older than `before`, or the next after `after`. */
export type PageQuery = z.input<typeof requests.transcript>;
/** Which conversations to list. */
export type ConversationQuery = z.input<typeof requests.conversations>;
/** Which turns to list. */
export type TurnQuery = z.input<typeof requests.turns>;
/** What to total. */
export type UsageQuery = z.input<typeof requests.usage>;
/** What is needed to continue a conversation in its agent's terminal program. */
export type TerminalSession = z.infer<typeof terminal.session>;
/** Which terminal session to adopt, and for whom. */
export type AdoptOptions = z.infer<typeof terminal.adopt>;
/** The conversation that a terminal session has become. */
export type Adoption = z.infer<typeof terminal.adoption>;
/** What a reload applied, and what it could not. */
export type Reloaded = z.infer<typeof changes.reloaded>;
/** How a drain ended. */
export type Drained = z.infer<typeof changes.drained>;
