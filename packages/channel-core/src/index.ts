/**
 * The switchboard, which carries messages between chat apps and agents, and the contract that an adapter
 * implements.
 *
 * @example
 * ```ts
 * import { type ChannelAdapter, createSwitchboard, memoryStore } from "@coffer/channel-core";
 *
 * declare const adapter: ChannelAdapter; // From one of the `@coffer/adapter-*` packages, or your own.
 * const switchboard = createSwitchboard({
 *   store: memoryStore(),
 *   agents: { shout: (prompt) => prompt.toUpperCase() },
 *   channels: { home: { adapter } },
 * });
 * await switchboard.start();
 * console.log(`Send the bot this code: ${(await switchboard.pair("home")).code}`);
 * ```
 *
 * @module
 */
export {
  type AgentProvider,
  CofferError,
  checkKeys,
  createRegistry,
  errorMessage,
  isCofferError,
  type Json,
  type Language,
  type Logger,
  silentLogger,
  type Translated,
  type TurnRequest,
  textAgent,
} from "@coffer/agent-registry";
export type {
  Button,
  Buttons,
  Editing,
  Files,
  Finding,
  Menu,
  OutgoingFile,
  Quotes,
  Setup,
  Typing,
  Webhook,
} from "./adapter/capabilities.ts";
export type { Gap, HistoryReader, Timeline } from "./adapter/catch-up/history.ts";
export { listenWithHistory } from "./adapter/catch-up/listen-with-history.ts";
export type { ChannelAdapter } from "./adapter/channel-adapter.ts";
export type {
  Address,
  AttachmentRef,
  ChatKind,
  ContentKind,
  Envelope,
  MessageContent,
  Quote,
} from "./adapter/envelope.ts";
export type { AdapterHost, AdapterState, PairedChat, Receipt } from "./adapter/host.ts";
export { invalidOptions } from "./adapter/invalid-options.ts";
export type { MessageRef, OutgoingMessage } from "./adapter/outgoing-message.ts";
export { type Failure, failureOf, PlatformError } from "./adapter/platform-error.ts";
export {
  type ChannelPlugin,
  type ChannelPluginContext,
  defineChannelPlugin,
  type SetupGuide,
  type SetupQuestion,
} from "./adapter/plugin.ts";
export type { CallScope, RateLimit } from "./adapter/rate-limit.ts";
export type { CommandInvocation, CommandResult, CustomCommand } from "./commands/custom-command.ts";
export { type CommandPlugin, defineCommandPlugin } from "./commands/plugin.ts";
export type { Messages } from "./messages/english.ts";
export type { ChannelHealth, ChannelState, SwitchboardEvents } from "./settings/events.ts";
export type { BeforeTurn, MemberOptions, PromptDetails, Transcriber } from "./settings/settings.ts";
export type { Change } from "./store/change.ts";
export { memoryStore } from "./store/memory-store.ts";
export type {
  AuditEvent,
  AuditEventType,
  Conversation,
  InboxItem,
  KeyedRecord,
  Lane,
  ModelUsage,
  OutboxEntry,
  PairingCode,
  Peer,
  Person,
  Step,
  Turn,
  TurnState,
} from "./store/records.ts";
export type {
  ChannelSummary,
  ConversationQuery,
  Forgotten,
  Lease,
  LeaseObserver,
  Page,
  PairingRecord,
  PersonQuery,
  RecordQuery,
  Store,
  TurnQuery,
  UsageQuery,
  UsageRow,
} from "./store/store.ts";
export { redactor } from "./support/clean.ts";
export { createSwitchboard } from "./switchboard/switchboard.ts";
export type {
  Adoption,
  AdoptOptions,
  ChannelOptions,
  ConversationSession,
  OpenCode,
  Pairing,
  PersonStatus,
  PromptOptions,
  PromptReceipt,
  Reconfiguration,
  RevokedPeer,
  ScheduleAction,
  ScheduleOptions,
  ScheduleStatus,
  Switchboard,
  SwitchboardOptions,
  SwitchboardStatus,
  TriggerOptions,
} from "./switchboard/types.ts";

export {
  type Block,
  type HtmlDialect,
  type MarkdownDialect,
  parseMarkdown,
  plainText,
  type RichText,
  type Span,
  type Structure,
  splitText,
  type TextNode,
  type TextRun,
  takeFileRequests,
  textRuns,
  textTree,
  toHtml,
  toMarkdown,
} from "./text/index.ts";
export { promptText } from "./turns/prompt-text.ts";
