import type { Fault, SayOptions } from "@coffer/testkit";
import { type Platform, WAYS, type Way } from "./channels.ts";
import type { Heard, Said } from "./evidence.ts";
import { DEFAULT_MODEL, type Task, UNSTORABLE } from "./tasks.ts";

const PROGRESS = /^Bash: /;

/** One channel's simulated platform, and a record of all that passes through its owners' chats. */
export class Bot {
  readonly name: string;
  readonly way: Way;
  readonly platform: Platform;
  readonly chats: Chat[] = [];
  #responsesToLose = 0;

  static async start(name: string): Promise<Bot> {
    const way = WAYS[name];
    if (!way) throw new Error(`There is no channel ${name}. Choose from: ${Object.keys(WAYS).join(", ")}.`);
    return new Bot(name, way, await way.start());
  }

  private constructor(name: string, way: Way, platform: Platform) {
    this.name = name;
    this.way = way;
    this.platform = platform;
    platform.onMessage(({ chatId, text, file }) => {
      // Faults strike in order, and no other kind lets a message through.
      const inFlight = this.#responsesToLose > 0;
      if (inFlight) this.#responsesToLose--;
      if (PROGRESS.test(text)) return;
      const heard = file ? { text: Buffer.from(file.content).toString(), isFile: true } : { text };
      this.chats.find(({ id }) => id === chatId)?.heard.push({ ...heard, inFlight });
    });
  }

  inject(fault: Fault, on: "send" | "receive", times: number): void {
    this.platform.inject(fault, { on, times });
    if (on === "send" && fault.kind === "lost-response" && !this.way.dropsRepeats)
      this.#responsesToLose += times;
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
    if (this.way.dropsRepeats) return;
    for (const { heard } of this.chats)
      heard.push(...heard.splice(-1).map((last) => ({ ...last, inFlight: true })));
  }
}

interface Sent extends Omit<Said, "acknowledged"> {
  /** Undefined if no event was sent, so that there is nothing to acknowledge. */
  readonly id: string | undefined;
}

/** How a message is sent. */
interface Manner extends Pick<SayOptions, "sentAt">, Pick<Said, "isLate" | "attached"> {
  /** Its event is lost for good, and only the chat's history has it. */
  readonly onlyInHistory?: boolean;
}

/** An owner's private chat, which is one lane. */
export class Chat {
  readonly bot: Bot;
  readonly id: string;
  readonly heard: Heard[] = [];
  readonly #sent: Sent[] = [];
  #acknowledged = 0;
  #lastCommand: Sent | undefined;
  #model = DEFAULT_MODEL;

  constructor(bot: Bot, id: string) {
    this.bot = bot;
    this.id = id;
  }

  get name(): string {
    return `${this.bot.name}/${this.id}`;
  }

  get said(): Said[] {
    return this.#sent.map((sent) => {
      const { id: _, ...said } = sent;
      return { ...said, acknowledged: this.#isAcknowledged(sent) };
    });
  }

  get isAcknowledged(): boolean {
    return this.#acknowledgedRun() === this.#sent.length;
  }

  /** Returns a test of whether the bot has said such a thing since this call. */
  listenFor(pattern: RegExp): () => boolean {
    const from = this.heard.length;
    return () => this.heard.slice(from).some(({ text }) => pattern.test(text));
  }

  prompt(task: Task, manner: Manner = {}, rest: string = task === "garble" ? UNSTORABLE : "please"): string {
    const name = this.#nextTag();
    const prompt = `${name} ${task} ${rest}`;
    this.#say({ name, prompt, model: this.#model }, prompt, manner);
    return name;
  }

  /** A prompt that the app cuts in two at a line end, which it drops. */
  paste(first: (start: string) => string, second: string): void {
    const name = this.#nextTag();
    const start = first(`${name} answer `);
    this.bot.platform.say({ id: this.id }, start);
    this.#say({ name, prompt: `${start}\n${second}`, model: this.#model }, second);
  }

  steer(): void {
    const name = this.#nextTag();
    const prompt = `${name} answer instead`;
    this.#say({ name, prompt, isSteering: true }, `/steer ${prompt}`);
  }

  approve(sentAt: Date): void {
    this.#say({ name: "/approve" }, "/approve", { sentAt });
  }

  /** The caller sees to it that this arrives in its place among the prompts. */
  chooseModel(model: string, manner: Manner): void {
    this.#model = model;
    this.#say({ name: `/model ${model}` }, `/model ${model}`, manner);
  }

  /** `/stop` and `/new` take turns, so that two equal answers in a row can only be a repeat. */
  command(): void {
    const last = this.#lastCommand;
    if (last && this.bot.way.unordered && !this.#isAcknowledged(last)) return;
    const name = last?.name === "/stop" ? "/new" : "/stop";
    this.#lastCommand = this.#say({ name }, name);
  }

  /** Has the platform deliver some prompts last to first. A lane's order is the order of arrival. */
  promptInReverse(tasks: readonly Task[]): void {
    const first = this.#sent.length;
    const ahead = this.#surelyAhead();
    this.bot.platform.reordered?.(() => {
      for (const task of tasks) this.prompt(task);
    });
    // A chat's history has them the right way round.
    for (const one of this.#sent.splice(first).reverse())
      this.#sent.push({ ...one, behind: this.bot.way.hasHistory ? ahead : this.#surelyAhead() });
  }

  /** Has the platform deliver some of the latest messages again, newest first. */
  redeliver(count: number): void {
    for (const { id } of this.#sent.slice(-count).reverse()) {
      if (id && this.bot.platform.acknowledged(id)) this.bot.platform.redeliver(id);
    }
  }

  /** Lets each prompt that is still unanswered get a notice in place of its file. */
  excuseFiles(): void {
    const delivered = this.heard.filter(({ isFile }) => isFile).map(({ text }) => text.split(" ", 1)[0]);
    for (const [index, sent] of this.#sent.entries())
      if (!delivered.includes(sent.name)) this.#sent[index] = { ...sent, metFullDisk: true };
  }

  #nextTag(): string {
    return `m${this.id}${String(this.#sent.length).padStart(5, "0")}`;
  }

  #say(said: Omit<Sent, "id" | "behind">, text: string, manner: Manner = {}): Sent {
    const { platform } = this.bot;
    const { sentAt, onlyInHistory, ...facts } = manner;
    const files = facts.attached ? [{ name: "data.txt", content: Buffer.from(facts.attached) }] : undefined;
    const say = (): string => platform.say({ id: this.id }, text, { sentAt, files });
    const behind = onlyInHistory ? this.#sent.length : this.#surelyAhead();
    let id: string | undefined;
    if (onlyInHistory && platform.withoutEvents) platform.withoutEvents(say);
    else id = say();
    const sent = { ...said, ...facts, id, behind };
    this.#sent.push(sent);
    return sent;
  }

  #isAcknowledged({ id }: Sent): boolean {
    return id === undefined || this.bot.platform.acknowledged(id);
  }

  #surelyAhead(): number {
    return this.bot.way.unordered ? this.#acknowledgedRun() : this.#sent.length;
  }

  /** How many messages are acknowledged, counting from the first to the first that is not. */
  #acknowledgedRun(): number {
    const waiting = this.#sent.slice(this.#acknowledged).findIndex((sent) => !this.#isAcknowledged(sent));
    this.#acknowledged = waiting < 0 ? this.#sent.length : this.#acknowledged + waiting;
    return this.#acknowledged;
  }
}
