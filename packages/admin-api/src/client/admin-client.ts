import { createParser } from "eventsource-parser";
import { type AdminClientOptions, Transport, type Upload } from "./transport.ts";
import type * as api from "./types.ts";

/** The name under which the web chat is registered with the switchboard. */
export const WEB_CHAT_CHANNEL = "console";

/** A download. It throws `CUT_SHORT`, and does not end, if the answer breaks off. */
export type Download = AsyncIterable<Uint8Array>;

/** One method for each route. Lists are oldest first, and every failure is an `AdminApiError`. */
export interface AdminClient {
  /** With `agents: false` no agent is asked, so a slow one delays nothing, and their list is empty. */
  status(options?: { readonly agents?: boolean }): Promise<api.Status>;
  pair(channel: string, options?: { readonly add?: boolean }): Promise<api.Pairing>;
  /** A pairing code for a member. */
  invite(channel: string): Promise<api.Pairing>;
  /** One channel's, or those of all. */
  people(channel?: string): Promise<api.Person[]>;
  /** Erases their transcripts, files and agent memory, for good. */
  forget(channel: string, senderId: string): Promise<api.Forgotten>;
  codes(channel: string): Promise<api.OpenCode[]>;
  /** Cancels the open code with that id, or all, and resolves with them. */
  cancelCodes(channel: string, id?: string): Promise<api.OpenCode[]>;
  /** Resolves with the peers that were revoked. */
  unpair(channel: string, filter?: api.UnpairFilter): Promise<api.RevokedPeer[]>;
  enable(channel: string): Promise<void>;
  disable(channel: string): Promise<void>;
  notify(
    channel: string,
    text: string,
    options?: { readonly to?: string; readonly all?: boolean },
  ): Promise<void>;
  reload(): Promise<api.Reloaded>;
  /** Holds one request open until no turn is running, or the time is up. */
  drain(options?: { readonly timeoutSeconds?: number }): Promise<api.Drained>;

  /** `wait: true` holds one request open. If your `fetch` or a proxy limits that, give seconds and repeat the key. */
  prompt(channel: string, text: string, options?: api.PromptOptions): Promise<api.PromptReceipt>;
  /** Interrupts a running turn. The turns behind it still run. */
  stopTurn(id: string): Promise<void>;
  /** One channel's, or those of all. */
  schedules(channel?: string): Promise<api.Schedule[]>;
  schedule(channel: string, schedule: api.NewSchedule): Promise<api.Schedule>;
  changeSchedule(channel: string, id: string, action: "run" | "pause" | "resume" | "remove"): Promise<void>;

  audit(query?: api.AuditQuery): Promise<api.AuditRecord[]>;
  /** The same records as bytes, in constant memory. JSON is one array with a record on each line. */
  exportAudit(format: "json" | "csv", query?: api.AuditQuery): Promise<Download>;
  /** A broken chain is a result, not a failure: look at `ok`. */
  verifyAudit(heads?: readonly api.AuditHead[]): Promise<api.Verification>;

  conversations(query?: api.ConversationQuery): Promise<api.Conversation[]>;
  conversation(id: string): Promise<api.Conversation>;
  transcript(conversationId: string, query?: api.PageQuery): Promise<api.Turn[]>;
  /** Without an id, of the conversation last used. */
  terminalSession(conversationId?: string): Promise<api.TerminalSession>;
  adopt(channel: string, options: api.AdoptOptions): Promise<api.Adoption>;
  turns(query?: api.TurnQuery): Promise<api.Turn[]>;
  turn(id: string, query?: Pick<api.PageQuery, "replies">): Promise<api.Turn>;
  historyNames(): Promise<api.HistoryNames>;
  usage(query?: api.UsageQuery): Promise<api.UsageRow[]>;
  /** Begins with `ready`. Nothing is replayed, so after a gap read what you need again. */
  events(signal?: AbortSignal): AsyncIterable<api.LiveEvent>;

  backup(): Promise<Download>;
  /** With `resume`, the prompts and replies that wait in the backup are run and sent. */
  restore(backup: Upload, options?: { readonly resume?: boolean }): Promise<api.Restored>;

  /** For a console link: `<url>/#ticket=<ticket>`. */
  ticket(): Promise<api.Ticket>;
  /** Needs no token. */
  signIn(ticket: string): Promise<api.Session>;
  signOut(): Promise<void>;

  /** With `after`, only the messages that are new or changed since that revision. */
  chat(after?: number): Promise<api.Chat>;
  /** A message whose `key` has been used is not taken again, so a retry is safe. */
  say(text: string, fileIds?: readonly string[], replyTo?: number, key?: string): Promise<void>;
  tap(value: string): Promise<void>;
  uploadChatFile(name: string, content: Upload): Promise<api.ChatFile>;
  chatFile(id: string): Promise<Download>;
}

/**
 * Makes a client. It works wherever `fetch` does, and connects to nothing until it is called.
 *
 * ```ts
 * const client = createAdminClient({ url: "http://127.0.0.1:7420", token });
 * await client.notify("home", "The build is green.");
 * ```
 */
export function createAdminClient(options: AdminClientOptions): AdminClient {
  const http = new Transport(options);
  const act = async (path: string, json?: object): Promise<void> => {
    await http.json("POST", path, { json });
  };
  const channel = (name: string): string => `channels/${encodeURIComponent(name)}`;
  const conversation = (id: string): string => `conversations/${encodeURIComponent(id)}`;

  return {
    status: (options) => http.json("GET", "status", { query: { agents: options?.agents?.toString() } }),
    pair: (name, json) => http.json("POST", `${channel(name)}/pairing-codes`, { json }),
    invite: (name) => http.json("POST", `${channel(name)}/invitations`),
    people: (name) => http.json("GET", name === undefined ? "people" : `${channel(name)}/people`),
    forget: (name, sender_id) => http.json("POST", `${channel(name)}/forget`, { json: { sender_id } }),
    codes: (name) => http.json("GET", `${channel(name)}/pairing-codes`),
    cancelCodes: (name, id) =>
      http.json(
        "DELETE",
        `${channel(name)}/pairing-codes${id === undefined ? "" : `/${encodeURIComponent(id)}`}`,
      ),
    unpair: (name, json) => http.json("POST", `${channel(name)}/unpair`, { json }),
    enable: (name) => act(`${channel(name)}/enable`),
    disable: (name) => act(`${channel(name)}/disable`),
    notify: (name, text, rest) => act(`${channel(name)}/notify`, { ...rest, text }),
    reload: () => http.json("POST", "reload"),
    drain: (given) => http.json("POST", "drain", { json: { timeout_seconds: given?.timeoutSeconds } }),

    prompt: (name, text, { idempotencyKey, ...rest } = {}) =>
      http.json("POST", `${channel(name)}/prompts`, {
        json: { ...rest, text },
        headers: idempotencyKey ? { "idempotency-key": idempotencyKey } : {},
      }),
    stopTurn: (id) => act(`turns/${encodeURIComponent(id)}/stop`),
    schedules: (name) => http.json("GET", name === undefined ? "schedules" : `${channel(name)}/schedules`),
    schedule: (name, json) => http.json("POST", `${channel(name)}/schedules`, { json }),
    async changeSchedule(name, id, action) {
      const path = `${channel(name)}/schedules/${encodeURIComponent(id)}`;
      await (action === "remove" ? http.json("DELETE", path) : act(`${path}/${encodeURIComponent(action)}`));
    },

    audit: (query) => http.json("GET", "audit", { query }),
    exportAudit: (format, query) => http.bytes("audit", { query: { ...query, format } }),
    verifyAudit: (heads) => http.json("POST", "audit/verify", { json: { heads } }),

    conversations: (query) => http.json("GET", "conversations", { query }),
    conversation: (id) => http.json("GET", conversation(id)),
    transcript: (id, query) => http.json("GET", `${conversation(id)}/turns`, { query }),
    terminalSession: (id) => http.json("GET", "terminal-session", { query: { conversation: id } }),
    adopt: (name, json) => http.json("POST", `${channel(name)}/adoptions`, { json }),
    turns: (query) => http.json("GET", "turns", { query }),
    turn: (id, query) => http.json("GET", `turns/${encodeURIComponent(id)}`, { query }),
    historyNames: () => http.json("GET", "history/names"),
    usage: (query) => http.json("GET", "usage", { query }),
    async *events(signal) {
      const parsed: api.LiveEvent[] = [];
      const parser = createParser({ onEvent: ({ data }) => parsed.push(JSON.parse(data)) });
      const decoder = new TextDecoder();
      for await (const chunk of await http.bytes("events", { signal })) {
        parser.feed(decoder.decode(chunk, { stream: true }));
        yield* parsed.splice(0);
      }
    },

    backup: () => http.bytes("backup"),
    restore: (upload, { resume, ...rest } = {}) =>
      http.json("POST", "restore", { upload, query: { ...rest, resume: resume?.toString() } }),

    ticket: () => http.json("POST", "tickets"),
    signIn: (ticket) => http.json("POST", "session", { json: { ticket } }),
    async signOut() {
      await http.json("DELETE", "session");
    },

    chat: (after) => http.json("GET", "chat", { query: { after } }),
    say: (text, files, reply_to, key) => act("chat/messages", { text, files, reply_to, key }),
    tap: (value) => act("chat/taps", { value }),
    uploadChatFile: (name, upload) => http.json("POST", "chat/files", { query: { name }, upload }),
    chatFile: (id) => http.bytes(`chat/files/${encodeURIComponent(id)}`),
  };
}
