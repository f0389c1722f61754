import type {
  Address,
  Button,
  MessageRef,
  OutgoingFile,
  OutgoingMessage,
  RichText,
} from "@coffer/channel-core";
import { z } from "zod";
import type { Call, Client } from "../api/client.ts";
import type { Directory } from "../api/directory.ts";
import { snowflake } from "../api/shapes.ts";
import { buttonRows, FLAGS, QUIET, render } from "./render.ts";

const sent = z.object({ id: snowflake });

/** Everything that the bot shows in a chat. */
export class Sender {
  readonly #client: Client;
  readonly #directory: Directory;

  constructor(client: Client, directory: Directory) {
    this.#client = client;
    this.#directory = directory;
  }

  send(
    to: Address,
    message: OutgoingMessage,
    buttons: readonly Button[],
    signal: AbortSignal,
  ): Promise<MessageRef> {
    const body = {
      ...quietly(message.silent),
      ...keyed(message.key),
      content: render(message.text),
      components: buttonRows(buttons),
    };
    return this.#create(to, { body }, signal);
  }

  async sendFile(
    to: Address,
    { name, content, key, silent }: OutgoingFile,
    signal: AbortSignal,
  ): Promise<void> {
    const body = { ...quietly(silent), ...keyed(key), attachments: [{ id: 0, filename: name }] };
    await this.#create(to, { body, files: [{ name, data: content }] }, signal);
  }

  /** Leaves the message without buttons. */
  async edit(to: Address, id: MessageRef, text: RichText, signal: AbortSignal): Promise<void> {
    const call: Call = {
      method: "PATCH",
      path: `${pathOf(to)}/messages/${id}`,
      body: { ...QUIET, content: render(text), components: [] },
      holds: { per: "chat", operations: ["edit"] },
    };
    await this.#client.call(call, z.unknown(), signal);
  }

  async showTyping(to: Address, signal: AbortSignal): Promise<void> {
    const call: Call = {
      method: "POST",
      path: `${pathOf(to)}/typing`,
      holds: { per: "chat", operations: ["typing"] },
    };
    await this.#client.call(call, z.unknown(), signal);
  }

  async #create(
    to: Address,
    content: Pick<Call, "body" | "files">,
    signal: AbortSignal,
  ): Promise<MessageRef> {
    const call: Call = {
      method: "POST",
      path: `${pathOf(to)}/messages`,
      holds: { per: "chat", operations: ["send"] },
      gone: this.#goneWith(to),
      ...content,
    };
    return (await this.#client.call(call, sent, signal)).id;
  }

  /** The core moves a message from a thread that is gone to its channel. That would make a private one public. */
  #goneWith({ threadId }: Address): Call["gone"] {
    if (threadId === undefined) return "chat";
    return this.#directory.isPublicThread(threadId) ? "thread" : undefined;
  }
}

function quietly(silent: boolean | undefined): object {
  return { ...QUIET, ...(silent && { flags: QUIET.flags | FLAGS.silent }) };
}

function pathOf({ chatId, threadId }: Address): `/${string}` {
  return `/channels/${threadId ?? chatId}`;
}

/** For a few minutes, Discord answers a repeat with the message that it already has. */
function keyed(key: string | undefined): object {
  return key === undefined ? {} : { nonce: key, enforce_nonce: true };
}
