import { type AdapterHost, type Envelope, errorMessage, failureOf, plainText } from "@coffer/channel-core";
import { z } from "zod";
import type { Client } from "../api/client.ts";
import type { Directory } from "../api/directory.ts";
import { channel, type Interaction, interaction, listOf, message, timeOf } from "../api/shapes.ts";
import { FLAGS, QUIET, render } from "../outbound/render.ts";
import { readMessage, senderOf } from "./read-message.ts";

const SLASH_COMMAND = 2;
const TAP = 3;
const ANSWER = { withMessage: 4, invisibly: 6 };
/** Discord allows 3 s, and then tells the person that the interaction failed. */
const ANSWER_WITHIN_MS = 1500;
const ECHO_CHARACTERS = 200;

const channelLists = z.object({
  id: z.string().optional(),
  channels: listOf(channel),
  threads: listOf(channel),
});

/** Hands one connection's events to the core, in the order they came. */
export class Events {
  readonly #client: Client;
  readonly #directory: Directory;
  readonly #host: AdapterHost;
  readonly #signal: AbortSignal;
  /** Reading an event may need a look-up, and the next must not overtake it meanwhile. */
  #reading: Promise<unknown> = Promise.resolve();

  constructor(client: Client, directory: Directory, host: AdapterHost, signal: AbortSignal) {
    this.#client = client;
    this.#directory = directory;
    this.#host = host;
    this.#signal = signal;
  }

  /** Resolves once the event is stored, or needs no storing. */
  async take(type: string, data: unknown): Promise<void> {
    if (type === "MESSAGE_CREATE") await this.#takeMessage(data);
    else if (type === "INTERACTION_CREATE") await this.#takeInteraction(data);
    else if (/^(CHANNEL|THREAD)_(CREATE|UPDATE)$/.test(type)) this.#learn({ channels: [data] });
    else if (type === "GUILD_CREATE" || type === "THREAD_LIST_SYNC") this.#learn(data);
  }

  /** Resolves once every event so far has been given to the core, stored or not. */
  handedOver(): Promise<unknown> {
    return this.#reading;
  }

  #learn(data: unknown): void {
    const { id, channels = [], threads = [] } = channelLists.safeParse(data).data ?? {};
    if (id) this.#directory.forgetRole(id);
    for (const one of [...channels, ...threads]) this.#directory.learn(one);
  }

  async #takeMessage(data: unknown): Promise<void> {
    const posted = message.safeParse(data).data;
    if (!posted) return this.#host.logger.warn({}, "A Discord message has an unknown shape, and was skipped");
    await this.#hand(async () => {
      const address = await this.#directory.addressOf(posted.channel_id, posted.guild_id, this.#signal);
      return readMessage(this.#directory, posted, address, this.#signal);
    });
  }

  /** It is answered once it is stored, or as time runs out. A stranger's command gets no answer. */
  async #takeInteraction(data: unknown): Promise<void> {
    const event = interaction.safeParse(data).data;
    const user = event?.member?.user ?? event?.user;
    if (!event || !user || (event.type !== TAP && event.type !== SLASH_COMMAND)) return;
    const {
      id,
      locale,
      data: { name, options, custom_id: tap },
    } = event;
    const text = event.type === TAP ? "" : [`/${name}`, ...options.map(({ value }) => value)].join(" ");

    let answer: Promise<void> | undefined;
    const timer = setTimeout(() => {
      answer = this.#answer(event, text);
    }, ANSWER_WITHIN_MS);
    const receipt = await this.#hand(async () => ({
      ...(await this.#directory.addressOf(event.channel_id, event.guild_id, this.#signal)),
      ...senderOf(user),
      eventId: id,
      sentAt: timeOf(id),
      text,
      ...(locale && { language: locale }),
      ...(event.guild_id && { addressed: true }),
      ...(tap && { tap, messageId: event.message?.id }),
    })).finally(() => clearTimeout(timer));
    if (!answer && (event.type === TAP || receipt === "taken")) void this.#answer(event, text);
  }

  /** A command must be answered with a message. The real answer follows as an ordinary one. */
  async #answer({ id, token, type }: Interaction, text: string): Promise<void> {
    const content = render(plainText(text.slice(0, ECHO_CHARACTERS)));
    const echo = { ...QUIET, flags: QUIET.flags | FLAGS.onlyForSender, content };
    const body = type === TAP ? { type: ANSWER.invisibly } : { type: ANSWER.withMessage, data: echo };
    const path = `/interactions/${id}/${encodeURIComponent(token)}/callback` as const;
    await this.#client
      .call({ method: "POST", path, body, auth: false }, z.unknown(), this.#signal)
      .catch((error) =>
        this.#host.logger.debug({ cause: errorMessage(error) }, "An interaction went unanswered"),
      );
  }

  #hand(read: () => Promise<Envelope | undefined>): ReturnType<AdapterHost["receive"]> {
    const reading = this.#reading.then(read).catch((error) => {
      if (failureOf(error).kind !== "refused") throw error;
      this.#host.logger.warn({ cause: errorMessage(error) }, "A Discord event's channel is gone");
    });
    const receipt = reading.then((envelope) => (envelope ? this.#host.receive(envelope) : "passed"));
    this.#reading = reading;
    return receipt;
  }
}
