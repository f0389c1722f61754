import type {
  Conversation,
  InboxItem,
  KeyedRecord,
  Lane,
  OutboxEntry,
  PairingCode,
  Peer,
  Turn,
} from "@coffer/channel-core";

/** Each kind of record as this release knows it. */
export interface Records {
  code: PairingCode;
  peer: Peer;
  lane: Lane;
  conversation: Conversation;
  turn: Omit<Turn, "retried">;
  entry: OutboxEntry;
  item: InboxItem;
  keyed: KeyedRecord;
}

/** The fields that each kind has had since it was first stored. These lists never change. */
interface FirstFields {
  code: "hash" | "expiresAt" | "add";
  peer: "id" | "chatId" | "chatKind" | "senderId" | "senderName" | "preferredAgent" | "pairedAt" | "activeAt";
  lane: "id" | "activeConversationId" | "conversationCount";
  conversation:
    | "id"
    | "channel"
    | "laneId"
    | "number"
    | "agentKey"
    | "title"
    | "modelId"
    | "agentConfig"
    | "resume"
    | "allowances"
    | "createdAt";
  turn:
    | "id"
    | "channel"
    | "laneId"
    | "conversationId"
    | "agentKey"
    | "kind"
    | "state"
    | "parts"
    | "attachments"
    | "model"
    | "reply"
    | "cause"
    | "tools"
    | "inputTokens"
    | "outputTokens"
    | "openApproval"
    | "createdAt"
    | "startedAt"
    | "endedAt";
  entry: "id" | "laneId" | "to" | "content" | "urgent" | "createdAt";
  item: "id" | "payload";
  keyed: "kind" | "key" | "value";
}

/**
 * What a record gets for the fields that were added after it was written. A new field that is not optional
 * fails the type check until it has a value here.
 */
const ADDED_FIELDS: { readonly [Kind in keyof Records]: Omit<Records[Kind], FirstFields[Kind]> } = {
  code: {},
  peer: {},
  lane: {},
  conversation: {},
  turn: {},
  entry: {},
  item: {},
  keyed: {},
};

/** Every stored record is read through this, so neither a migration nor a restore has to rewrite one. */
export function upgrade<Kind extends keyof Records>(kind: Kind, stored: Records[Kind]): Records[Kind] {
  return { ...ADDED_FIELDS[kind], ...stored };
}
