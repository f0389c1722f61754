import type { ChatPlatform, Fault } from "@coffer/testkit";
import { type SeaTalkSimulator, startSeaTalkSimulator } from "@coffer/testkit/seatalk";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import type { Command, Heard, Said } from "./evidence.ts";
import { type Task, UNSTORABLE } from "./tasks.ts";

const PROGRESS = /^Bash: /;
// The real SeaTalk gives up on an event. This one insists, so that every message is owed an outcome.
const INSISTENT = { retryDelaysMs: Array<number>(5000).fill(200) };

const PLATFORMS = {
  polling: () => startTelegramSimulator({ logCalls: false }),
  webhook: () => startTelegramSimulator({ logCalls: false, webhook: true, webhookRetryMs: 10 }),
  callback: () => startSeaTalkSimulator({ mode: "callback", ...INSISTENT }),
  socket: () => startSeaTalkSimulator({ mode: "socket", ...INSISTENT }),
};

export type ChannelName = keyof typeof PLATFORMS;
export const CHANNELS = Object.keys(PLATFORMS) as ChannelName[];

/** One channel's simulated platform, and a record of all that passes through its owners' chats. */
export class Bot {
  readonly name: ChannelName;
  readonly platform: ChatPlatform & Partial<Pick<SeaTalkSimulator, "reordered">>;
  readonly chats: Chat[] = [];
  #responsesToLose = 0;

  static async start(name: ChannelName): Promise<Bot> {
    return new Bot(name, await PLATFORMS[name]());
  }

  private constructor(name: ChannelName, platform: ChatPlatform) {
    this.name = name;
    this.platform = platform;
    platform.onMessage(({ chatId, text }) => {
      // Faults strike in order, and no other kind lets a message through.
      const inFlight = this.#responsesToLose > 0;
      if (inFlight) this.#responsesToLose--;
      if (!PROGRESS.test(text)) this.chats.find(({ id }) => id === chatId)?.heard.push({ text, inFlight });
    });
  }

  get takesWebhooks(): boolean {
    return this.name === "webhook" || this.name === "callback";
  }

  inject(fault: Fault, on: "send" | "receive", times: number): void {
    this.platform.inject(fault, { on, times });
    if (on === "send" && fault.kind === "lost-response") this.#responsesToLose += times;
  }

  clearFaults(): void {
    this.platform.clearFaults();
    this.#responsesToLose = 0;
  }

  cutConnections(): void {
    this.platform.cutConnections();
    this.excuseLastMessages();
  }

  /** The gateway may not have learnt, or not have stored, that these arrived. */
  excuseLastMessages(): void {
    for (const { heard } of this.chats)
      heard.push(...heard.splice(-1).map((last) => ({ ...last, inFlight: true })));
  }
}

/** An owner's private chat, which is one lane. */
export class Chat {
  readonly bot: Bot;
  readonly id: string;
  readonly heard: Heard[] = [];
  readonly #sent: { readonly id: string; readonly name: string; behind: number }[] = [];
  #acknowledged = 0;
  #lastCommand: { readonly id: string; readonly name: Command } | undefined;

  constructor(bot: Bot, id: string) {
    this.bot = bot;
    this.id = id;
  }

  get said(): Said[] {
    return this.#sent.map(({ id, ...said }) => ({
      ...said,
      acknowledged: this.bot.platform.acknowledged(id),
    }));
  }

  get isAcknowledged(): boolean {
    return this.#acknowledgedRun() === this.#sent.length;
  }

  prompt(task: Task): string {
    const tag = `m${this.id}${String(this.#sent.length).padStart(5, "0")}`;
    this.#say(tag, `${tag} ${task} ${task === "garble" ? UNSTORABLE : "please"}`);
    return tag;
  }

  /** `/stop` and `/new` take turns, so that two equal answers in a row can only be a repeat. */
  command(): void {
    const last = this.#lastCommand;
    if (last && !this.#keepsOrder && !this.bot.platform.acknowledged(last.id)) return;
    const name = last?.name === "/stop" ? "/new" : "/stop";
    this.#lastCommand = { id: this.#say(name, name), name };
  }

  /** Has the platform deliver some prompts last to first. A lane's order is the order of arrival. */
  promptInReverse(tasks: readonly Task[]): void {
    const first = this.#sent.length;
    this.bot.platform.reordered?.(() => {
      for (const task of tasks) this.prompt(task);
    });
    const reversed = this.#sent.splice(first).reverse();
    for (const one of reversed) this.#sent.push({ ...one, behind: this.#surelyAhead() });
  }

  /** Has the platform deliver some of the latest messages again, newest first. */
  redeliver(count: number): void {
    for (const { id } of this.#sent.slice(-count).reverse()) {
      if (this.bot.platform.acknowledged(id)) this.bot.platform.redeliver(id);
    }
  }

  /** A socket retries each event by itself, so one can pass another that is not yet acknowledged. */
  get #keepsOrder(): boolean {
    return this.bot.name !== "socket";
  }

  #say(name: string, text: string): string {
    const behind = this.#surelyAhead();
    const id = this.bot.platform.say({ id: this.id }, text);
    this.#sent.push({ id, name, behind });
    return id;
  }

  #surelyAhead(): number {
    return this.#keepsOrder ? this.#sent.length : this.#acknowledgedRun();
  }

  /** How many messages are acknowledged, counting from the first to the first that is not. */
  #acknowledgedRun(): number {
    while (this.bot.platform.acknowledged(this.#sent[this.#acknowledged]?.id ?? "")) this.#acknowledged++;
    return this.#acknowledged;
  }
}
