import type { BotMessage, Person, Place, SayOptions } from "../chat-platform.ts";
import type { Block } from "./content.ts";
import type { Parcel } from "./parcel.ts";
import { APP, BOT, type Conversation, type Fields, TEAM, type Workspace } from "./workspace.ts";

/** Slack's client turns every emoji into its name. These stand for the rest. */
const EMOJI = [
  { name: "female-technologist", unicode: "1f469-200d-1f4bb" },
  { name: "+1", unicode: "1f44d-1f3fd", skin_tone: 4 },
  { name: "+1", unicode: "1f44d" },
];
const BYSTANDER = { id: "U0BYSTANDER", name: "Bystander" };

/** What people do, in the shapes that Slack gives it. */
export class People {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  createThread(group: string): string {
    return this.post(BYSTANDER, { text: "A new topic" }, { group });
  }

  say(person: Person, typed: string, options: SayOptions): string {
    const { forwardedFrom, files = [] } = options;
    const mention = options.group !== undefined && options.addressed !== false ? `<@${BOT.user}> ` : "";
    const own = forwardedFrom ? "" : typed;
    const { text, blocks } = compose(mention ? own : own.replace(/^\/(?=[\w-]+(\s|$))/, "!"));
    const shared = files.map(({ name, content, picture }) =>
      this.#share(name, content, picture ? { mimetype: "image/png" } : {}),
    );
    const attachment = forwardedFrom && {
      is_share: true,
      is_msg_unfurl: true,
      author_id: forwardedFrom.id,
      author_name: forwardedFrom.name ?? `user${forwardedFrom.id}`,
      channel_id: "C0ELSEWHERE",
      text: compose(typed).text,
      ...(shared.length > 0 && { files: shared }),
    };
    const carried = attachment
      ? { attachments: [attachment] }
      : shared.length > 0 && { subtype: "file_share", files: shared };
    return this.post(person, { text: (mention + text).trimEnd(), blocks, ...carried }, options);
  }

  sayVoice(person: Person, content: Uint8Array, seconds: number, options: SayOptions): string {
    const clip = { subtype: "slack_audio", mimetype: "audio/mp4", duration_ms: seconds * 1000 };
    const files = [this.#share("audio_message.m4a", content, clip)];
    const text = options.group !== undefined && options.addressed !== false ? `<@${BOT.user}>` : "";
    return this.post(person, { subtype: "file_share", text, files }, options);
  }

  post(person: Person, fields: Fields, options: SayOptions): string {
    const conversation = this.#enter(person, options);
    // A stand-in is an app that posts with a person's token, under that person's own id.
    const author = person.standIn ? { bot_id: "B0OTHER", app_id: "A0OTHER" } : {};
    const message = { user: person.id, team: TEAM, ...author, ...fields };
    return this.#workspace.post(conversation, message, options.thread ?? options.replyTo, options.sentAt).ts;
  }

  tap(person: Person, shown: BotMessage, label: string): Parcel {
    const workspace = this.#workspace;
    const conversation = this.#enter(
      person,
      workspace.conversations.has(shown.chatId) ? { group: shown.chatId } : {},
    );
    const message = workspace.find(conversation, shown.id);
    const value = shown.buttons.find((button) => button.label === label)?.value;
    if (!message || value === undefined) throw new Error(`${person.id} sees no button labelled "${label}".`);
    const buttons = (message.blocks as Block[]).flatMap((block) =>
      block.type === "actions" ? block.elements : [],
    );
    const button = buttons.find((one) => one.value === value) ?? {
      type: "button",
      action_id: "closed",
      value,
    };
    const payload = {
      type: "block_actions",
      api_app_id: APP,
      team: { id: TEAM },
      user: { id: person.id, username: person.name, team_id: TEAM },
      trigger_id: workspace.nextId("trigger"),
      channel: { id: conversation.id, name: conversation.isDirect ? "directmessage" : "general" },
      container: {
        type: "message",
        message_ts: message.ts,
        channel_id: conversation.id,
        is_ephemeral: false,
      },
      message: structuredClone(message),
      actions: [{ ...button, block_id: "b", action_ts: workspace.nextTs() }],
    };
    return { type: "interactive", channel: conversation.id, payload };
  }

  slashCommand(person: Person, text: string, place: Place): Parcel {
    const { id, isDirect } = this.#enter(person, place);
    const payload = {
      command: "/coffer",
      text,
      api_app_id: APP,
      team_id: TEAM,
      user_id: person.id,
      channel_id: id,
      channel_name: isDirect ? "directmessage" : "general",
      trigger_id: this.#workspace.nextId("trigger"),
    };
    return { type: "slash_commands", channel: id, payload };
  }

  #enter({ id, name, language }: Person, { group }: Place): Conversation {
    const { users, conversations } = this.#workspace;
    users.set(id, { ...users.get(id), ...(name && { name }), ...(language && { locale: language }) });
    if (group === undefined) return this.#workspace.open(`D${id}`, id);
    const conversation = conversations.get(group);
    if (!conversation) throw new Error(`There is no group ${group}. Use createGroup.`);
    return conversation;
  }

  #share(name: string, content: Uint8Array, extra: Fields): Fields {
    const file = this.#workspace.addFile(name, content.length, extra);
    file.content = content;
    return file.fields;
  }
}

/** Typed text as the client sends it: escaped, with links in brackets and emoji by name. */
function compose(typed: string): { text: string; blocks: Fields[] } {
  let text = typed
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replace(/https?:\/\/\S+/g, "<$&>");
  const elements: Fields[] = [{ type: "text", text: typed }];
  for (const emoji of EMOJI) {
    const character = String.fromCodePoint(
      ...emoji.unicode.split("-").map((hex) => Number.parseInt(hex, 16)),
    );
    if (!text.includes(character)) continue;
    text = text.replaceAll(
      character,
      `:${emoji.name}:${emoji.skin_tone ? `:skin-tone-${emoji.skin_tone}:` : ""}`,
    );
    elements.push({ type: "emoji", ...emoji });
  }
  return { text, blocks: [{ type: "rich_text", elements: [{ type: "rich_text_section", elements }] }] };
}
