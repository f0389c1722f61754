import { setTimeout as sleep } from "node:timers/promises";
import {
  type AdapterHost,
  type Address,
  type ChannelAdapter,
  type Envelope,
  errorMessage,
  failureOf,
  plainText,
  silentLogger,
} from "@coffer/channel-core";
import type { Person, SayOptions } from "../../chat-platform.ts";
import { type LoopbackServer, startLoopbackServer } from "../../simulation/loopback-server.ts";
import { expectWellFormed } from "./envelope-shape.ts";
import { memoryState } from "./memory-state.ts";
import { type AdapterSubject, peopleOf, type SeenMessage, type TestPlatform } from "./subject.ts";

/** One thing that an adapter must do. */
export interface Rule {
  readonly name: string;
  /** Whether the adapter and its platform have what the rule is about. Always, unless set. */
  readonly when?: (subject: AdapterSubject) => unknown;
  readonly check: (bench: Bench) => Promise<void>;
}

const RELISTEN_MS = 50;

/** Plays the core's part for one adapter, during one rule. */
export class Bench {
  readonly subject: AdapterSubject;
  /** Typed as complete, since a rule runs only when the parts that it uses are there. */
  readonly adapter: Required<ChannelAdapter>;
  readonly platform: Required<TestPlatform>;
  readonly owner: Person;
  readonly received: Envelope[] = [];
  /** Stands for the commit: `receive` settles as this does. */
  store: (envelope: Envelope) => Promise<void> = async () => {};
  /** Whether `listen` has ever resolved before its signal aborted. */
  returnedEarly = false;
  readonly host: AdapterHost = {
    receive: async (envelope) => {
      this.received.push(envelope);
      await this.store(envelope);
      return "taken";
    },
    chatMoved: async () => {},
    connected: () => {
      this.#connected = true;
    },
    pairedChats: async () => [],
    state: memoryState(),
    logger: silentLogger,
  };
  readonly #patienceMs: number;
  readonly #closing = new AbortController();
  #listening: AbortController | undefined;
  #listenEnded = true;
  #listenError: unknown;
  #connected = false;
  #webhookServer: LoopbackServer | undefined;

  constructor(subject: AdapterSubject, patienceMs: number) {
    this.subject = subject;
    this.adapter = subject.adapter as Required<ChannelAdapter>;
    this.platform = subject.platform as Required<TestPlatform>;
    this.owner = peopleOf(subject).owner;
    this.#patienceMs = patienceMs;
  }

  /** For calls to the adapter. It aborts when the rule is over. */
  get signal(): AbortSignal {
    return this.#closing.signal;
  }

  /** Listens, and again after each failure, until stopped. */
  async listen(): Promise<void> {
    await this.#serveWebhook();
    this.#listening = new AbortController();
    this.#connected = false;
    void this.#keepListening(this.#listening.signal);
    await this.until("listen must call host.connected() once it has connected", () => this.#connected);
  }

  async stopListening(): Promise<void> {
    this.#listening?.abort();
    await this.until("listen must return once its signal aborts", () => this.#listenEnded);
  }

  /** Resolves with the first truthy value, or fails by stating `rule`. */
  async until<Value>(rule: string, read: () => Value | Promise<Value>): Promise<NonNullable<Value>> {
    for (const deadline = Date.now() + this.#patienceMs; ; await sleep(5)) {
      const value = await read();
      if (value) return value;
      if (Date.now() < deadline) continue;
      throw new Error(
        this.#listenError ? `${rule} (listen threw: ${errorMessage(this.#listenError)})` : rule,
      );
    }
  }

  /** The next envelope that matches, from what `act` causes. */
  async next(act: () => unknown, matches: (envelope: Envelope) => unknown = () => true): Promise<Envelope> {
    const from = this.received.length;
    await act();
    const envelope = await this.until("what a person sends must reach host.receive", () =>
      this.received.slice(from).find(matches),
    );
    expectWellFormed(envelope);
    return envelope;
  }

  hear(text: string, options?: SayOptions, person = this.owner): Promise<Envelope> {
    return this.next(() => this.platform.say(person, text, options));
  }

  /** Has the owner write, and returns where to answer. */
  async address(options?: SayOptions): Promise<Address> {
    const { chatId, chatKind, threadId } = await this.hear("hello", options);
    return { chatId, chatKind, ...(threadId !== undefined && { threadId }) };
  }

  send(to: Address, text: string, signal = this.signal): Promise<string | undefined> {
    return this.adapter.send(to, { text: plainText(text) }, signal);
  }

  /** The first message from the bot that matches, in the owner's chat unless another is given. */
  shown(
    rule: string,
    matches: (message: SeenMessage) => unknown,
    chat = this.owner.id,
  ): Promise<SeenMessage> {
    return this.until(rule, async () => (await this.platform.messages(chat)).find(matches));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    try {
      await this.stopListening();
    } finally {
      await this.#webhookServer?.close();
      await this.subject.platform.close?.();
    }
  }

  async #keepListening(signal: AbortSignal): Promise<void> {
    this.#listenEnded = false;
    this.adapter.attach?.(this.host, signal);
    while (!signal.aborted) {
      try {
        await this.adapter.listen(this.host, signal);
        this.returnedEarly ||= !signal.aborted;
      } catch (error) {
        this.#listenError = error;
        if (failureOf(error).kind === "unauthorized") break;
      }
      await sleep(RELISTEN_MS, undefined, { signal }).catch(() => {});
    }
    this.#listenEnded = true;
  }

  async #serveWebhook(): Promise<void> {
    const { webhook } = this.subject.adapter;
    if (!webhook || !this.subject.platform.setWebhookUrl || this.#webhookServer) return;
    this.#webhookServer = await startLoopbackServer(async (incoming, body, outgoing) => {
      const headers = incoming.headers as Record<string, string>;
      const init = { method: "POST", headers, body: new Uint8Array(body) };
      const response = await webhook
        .handle(new Request(`http://${headers.host}${incoming.url}`, init), this.host)
        .catch(() => new Response(null, { status: 503 }));
      const content = Buffer.from(await response.arrayBuffer());
      outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(content);
    });
    await this.platform.setWebhookUrl(`${this.#webhookServer.url}/hooks/test`);
  }
}
