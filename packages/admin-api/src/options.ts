import type { AuditLog } from "@coffer/audit-store";
import type { Button, Logger, RichText, Switchboard } from "@coffer/channel-core";
import type { ChatFile } from "./client/types.ts";

/** The database behind the switchboard's store. The stores of `@coffer/state-store` fit. */
export interface AdminDatabase {
  /** Rejects while the database does not answer. */
  ping(): Promise<unknown>;
  backup(): AsyncIterable<Uint8Array>;
  restore(
    backup: AsyncIterable<Uint8Array>,
    options?: { readonly resume?: boolean },
  ): Promise<{ readonly rows: number; readonly resumed?: boolean }>;
}

/** The console's chat. `webChat()` of `@coffer/adapter-web` fits. */
export interface AdminWebChat {
  readonly owner: Parameters<Switchboard["admit"]>[1];
  say(text: string, fileIds: readonly string[], replyTo?: number, key?: string): Promise<void>;
  tap(value: string): Promise<void>;
  upload(name: string, content: Uint8Array): ChatFile;
  file(id: string): ChatFile & { readonly content: Uint8Array };
  read(after?: number): {
    readonly revision: number;
    readonly since: number;
    readonly typingMs: number;
    readonly commands: readonly { readonly name: string; readonly description: string }[];
    readonly messages: readonly {
      readonly id: number;
      readonly from: "owner" | "bot";
      readonly key?: string;
      readonly at: number;
      readonly text: RichText;
      readonly buttons: readonly Button[];
      readonly files: readonly ChatFile[];
      readonly silent: boolean;
    }[];
  };
  /** Called when its owner has been forgotten. */
  clear?(): Promise<void>;
  onChange(listener: () => void): () => void;
}

/** What `createAdminApi` takes. */
export interface AdminApiOptions {
  readonly switchboard: Switchboard;
  readonly audit: Pick<AuditLog, "stream" | "verify">;
  readonly database: AdminDatabase;
  /** The bearer token. Spaces and line breaks around it do not count. */
  readonly token: string;
  /** Blanked, like the token, out of errors and of what is typed into the console's chat. A function gives the present ones. */
  readonly secrets?: readonly string[] | (() => readonly string[]);
  /** Applies a changed config, or throws and changes nothing. Without it there is nothing to reload. */
  reload?(): Promise<{ readonly changed: readonly string[]; readonly needsRestart: readonly string[] }>;
  /** Also register it with the switchboard, as the channel `console`. Without it the chat is off. */
  readonly webChat?: AdminWebChat;
  /** The names under which a browser may open the console, besides `localhost` and IP addresses. */
  readonly allowedHosts?: readonly string[];
  /** The directory of the built console: `index.html` and `assets/`. */
  readonly consoleFiles?: string;
  /** Gets the cause of every unexpected failure, which an answer never carries. */
  readonly logger?: Logger;
  /** Abort it before closing the server: it ends the event streams, which would hold the server open. */
  readonly signal?: AbortSignal;
}
