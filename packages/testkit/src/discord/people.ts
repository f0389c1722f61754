import type { BotMessage, Person, Place, SayOptions } from "../chat-platform.ts";
import { messageCreated } from "./events.ts";
import type { GatewayEvent } from "./gateway.ts";
import {
  APPLICATION_ID,
  BOT,
  CHANNEL_TYPE,
  type Channel,
  type Fields,
  GUILD_ID,
  type Message,
  userOf,
  type World,
} from "./world.ts";

const IS_VOICE_MESSAGE = 1 << 13;
const HAS_SNAPSHOT = 1 << 14;

/** Turns what people do in Discord's client into messages and events. Each returns the id of what it made. */
export class People {
  readonly #world: World;
  readonly #publish: (event: GatewayEvent) => void;

  constructor(world: World, publish: (event: GatewayEvent) => void) {
    this.#world = world;
    this.#publish = publish;
  }

  say(person: Person, text: string, options: SayOptions = {}): string {
    const world = this.#world;
    const attachments = (options.files ?? []).map(({ name, content, picture }) =>
      world.attach(name, content, { content_type: picture ? "image/png" : "application/octet-stream" }),
    );
    const mention = options.group !== undefined && options.addressed !== false ? `<@${BOT.id}> ` : "";
    if (!options.forwardedFrom) {
      return this.post(person, { content: (mention + text).trim(), attachments }, options);
    }
    // A forward names no author and can hold no mention. A comment on it follows as a message of its own.
    const message = {
      type: 0,
      content: text,
      attachments: attachments.map((one) => world.attachmentShape(one)),
    };
    const message_reference = { type: 1, channel_id: world.snowflake(), message_id: world.snowflake() };
    const extra = { message_reference, message_snapshots: [{ message }] };
    const id = this.post(person, { flags: HAS_SNAPSHOT, extra }, options);
    return mention ? this.post(person, { content: mention.trim() }, { ...options, replyTo: id }) : id;
  }

  sayVoice(person: Person, content: Uint8Array, seconds: number, options: SayOptions = {}): string {
    const details = { content_type: "audio/ogg", duration_secs: seconds, waveform: "AAAA" };
    const attachments = [this.#world.attach("voice-message.ogg", content, details)];
    return this.post(person, { flags: IS_VOICE_MESSAGE, attachments }, options);
  }

  post(person: Person, fields: Partial<Message>, options: SayOptions = {}): string {
    const world = this.#world;
    // A webhook picks its own name. Here it has the person's id as well, which is the worst case.
    const webhook = person.standIn && {
      author: { ...userOf(person), bot: true },
      extra: { ...fields.extra, webhook_id: person.id },
    };
    const blank = { author: userOf(person), content: "", flags: 0, attachments: [] };
    const where = {
      channel: this.#channel(person, options),
      replyTo: world.messages.get(options.replyTo ?? ""),
    };
    const message = world.post({ ...blank, ...where, ...fields, ...webhook }, options.sentAt?.getTime());
    this.#publish(messageCreated(world, message));
    return message.id;
  }

  tap(person: Person, shown: BotMessage, label: string): void {
    const button = shown.buttons.find((each) => each.label === label);
    const message = this.#world.messages.get(shown.id);
    if (!button || !message) throw new Error(`The message has no button "${label}".`);
    const data = { component_type: 2, custom_id: button.value };
    this.#interact(person, message.channel, { type: 3, data, message: this.#world.messageShape(message) });
  }

  useCommand(person: Person, name: string, text?: string, place: Place = {}): string {
    const command = this.#world.commands.find((each) => each.name === name);
    if (!command) throw new Error(`The bot has registered no command "${name}".`);
    const options =
      text === undefined ? undefined : [{ type: 3, name: command.options?.[0]?.name, value: text }];
    return this.#interact(person, this.#channel(person, place), {
      type: 2,
      data: { type: 1, name, options },
    });
  }

  #channel(person: Person, { group, thread }: Place): Channel {
    const id = thread ?? group;
    return id === undefined ? this.#world.privateChannel(person.id) : this.#world.channel(id);
  }

  #interact(person: Person, channel: Channel, fields: Fields & { type: number }): string {
    const world = this.#world;
    const id = world.snowflake();
    const user = userOf(person);
    const data = {
      id,
      application_id: APPLICATION_ID,
      token: `interaction-token-${id}`,
      channel_id: channel.id,
      channel: world.channelShape(channel),
      locale: person.language ?? "en-US",
      ...(channel.type === CHANNEL_TYPE.dm ? { user } : { guild_id: GUILD_ID, member: { user } }),
      ...fields,
    };
    world.interactions.set(id, { type: fields.type, answer: null });
    if (!world.options.interactionsUrl) this.#publish({ id, type: "INTERACTION_CREATE", data: () => data });
    return id;
  }
}
