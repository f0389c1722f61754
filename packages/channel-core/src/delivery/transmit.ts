import { basename } from "node:path";
import type { MessageRef } from "../adapter/channel-adapter.ts";
import type { Address } from "../adapter/envelope.ts";
import { refusal } from "../adapter/platform-error.ts";
import type { ChannelContext } from "../context.ts";
import { readOutgoingFile } from "../files/outgoing.ts";
import type { OutboxContent } from "../store/records.ts";
import { plainText } from "../text/rich-text.ts";
import { spellOutLinks } from "../text/spell-out-links.ts";
import { composeMessages, composeNotice } from "./compose.ts";

/** Makes the one platform call that an outbox entry stands for. */
export async function transmit(
  context: ChannelContext,
  to: Address,
  content: OutboxContent,
  signal: AbortSignal,
): Promise<MessageRef | undefined> {
  const { adapter, messages } = context;
  if (content.type === "message") {
    const { text, silent, buttons } = content;
    if (buttons && adapter.buttons) return adapter.buttons.send(to, { text, silent }, buttons, signal);
    return adapter.send(to, { text, silent }, signal);
  }
  if (!adapter.files) throw refusal(messages.filesUnsupported);
  const file =
    content.type === "file"
      ? await readOutgoingFile(context, content.path)
      : { name: content.name, content: Buffer.from(content.text), image: false };
  await adapter.files.send(to, file, signal);
  return undefined;
}

/** What to try in place of content that was refused: the same as plain text, or word of the file. */
export function fallbackFor(context: ChannelContext, content: OutboxContent, why: string): OutboxContent[] {
  if (content.type === "message") {
    const { text } = spellOutLinks(content.text, () => true);
    return composeMessages(context.adapter, plainText(text), { silent: content.silent });
  }
  const name = content.type === "file" ? basename(content.path) : content.name;
  return composeNotice(context, context.messages.fileNotSent(name, why));
}
