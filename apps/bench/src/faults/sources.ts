import { createHmac } from "node:crypto";
import type { Chat } from "./bot.ts";
import type { Dice } from "./dice.ts";
import { type Owed, startsOf } from "./judge-unattended.ts";
import type { Scene } from "./scene.ts";

/** Enough that none reaches its limit of calls a minute. */
const TRIGGERS_PER_CHANNEL = 4;
const SECRET = "fault-run-trigger-0123456789";
const TRIGGER_PROMPT = "Look into it.";
export const MINUTE_MS = 60_000;
const CALL_MS = 10_000;

/** The `triggers:` of the config. */
export function triggersFor(channels: readonly string[]): object {
  const entries = channels.flatMap((channel) =>
    Array.from({ length: TRIGGERS_PER_CHANNEL }, (_, index) => [
      `${channel}-${index}`,
      { channel, secret: SECRET, prompt: TRIGGER_PROMPT },
    ]),
  );
  return Object.fromEntries(entries);
}

/** The schedules and the callers of triggers, and what each is owed. */
export class Sources {
  readonly instances: readonly [Scene, Scene];
  readonly dice: Dice;
  readonly owed: Owed[] = [];
  readonly #repeating: {
    readonly chat: Chat;
    readonly owed: Owed;
    readonly id: string;
    readonly firstAt: number;
  }[] = [];
  readonly #oneOffs: { readonly chat: Chat; readonly owed: Owed }[] = [];
  readonly #calls: Promise<void>[] = [];
  /** How far the instances' clocks have been moved on, so that a minute need not take one. */
  #aheadMs = 0;
  #minutes = 0;

  constructor(instances: readonly [Scene, Scene], dice: Dice) {
    this.instances = instances;
    this.dice = dice;
  }

  async schedule(chat: Chat, when: string): Promise<void> {
    const owed = this.#owe(chat, "schedule", when.startsWith("in") ? "ponder" : "answer");
    const path = `/api/channels/${chat.bot.name}/schedules`;
    type Created = { id: string; next_at: string };
    const { id, next_at } = await this.dice
      .pick(this.instances)
      .api<Created>(path, { when, prompt: owed.prompt });
    if (when.startsWith("in")) this.#oneOffs.push({ chat, owed });
    else this.#repeating.push({ chat, owed, id, firstAt: Date.parse(next_at) });
  }

  /** As a build server does, it tries until it is answered. Meanwhile the same delivery goes to the other instance. */
  callTrigger(chat: Chat): void {
    const owed = this.#owe(chat, "trigger", "answer");
    const body = owed.prompt;
    owed.prompt = `${body}\n\n${TRIGGER_PROMPT}`;
    const headers = {
      "x-github-delivery": owed.tag,
      "x-hub-signature-256": `sha256=${createHmac("sha256", SECRET).update(body).digest("hex")}`,
    };
    const path = `/triggers/${chat.bot.name}-${this.dice.between(0, TRIGGERS_PER_CHANNEL - 1)}`;
    for (const instance of this.instances) {
      const call = async (): Promise<boolean> => {
        await instance.pause(this.dice.between(0, 50));
        const url = new URL(path, instance.gateway.webhookUrl(chat.bot.name));
        return (await fetch(url, { method: "POST", headers, body, signal: AbortSignal.timeout(CALL_MS) })).ok;
      };
      const answered = instance.expect(`${path} to answer`, () => call().catch(() => false));
      // It rejects only when the run is stopped, which the rounds report.
      this.#calls.push(answered.catch(() => {}));
    }
  }

  setClocks(errorMs = 0): void {
    for (const instance of this.instances) instance.setMachine({ clockOffsetMs: this.#aheadMs + errorMs });
  }

  /** Moves the clocks on to the repeating schedules' next time, and waits until all have run. */
  async passMinute(): Promise<void> {
    const [scene] = this.instances;
    const runs = ++this.#minutes;
    const dueAt = Math.min(...this.#repeating.map(({ firstAt }) => firstAt)) + (runs - 1) * MINUTE_MS;
    this.#aheadMs = Math.max(this.#aheadMs, dueAt - Date.now());
    for (const { owed } of this.#repeating) owed.times = runs;
    this.setClocks();
    await scene.expect("each schedule to run", () =>
      [...this.#repeating, ...this.#oneOffs].every(
        ({ chat, owed }) => startsOf(chat, owed.tag) >= owed.times,
      ),
    );
  }

  async finish(): Promise<void> {
    for (const { chat, id } of this.#repeating)
      await this.instances[0].api(`/api/channels/${chat.bot.name}/schedules/${id}/pause`, {});
    await Promise.all(this.#calls);
  }

  #owe(chat: Chat, origin: Owed["origin"], task: string): Owed {
    const tag = `m${chat.id}${String(this.owed.length).padStart(5, "0")}`;
    const owed = { lane: chat.name, origin, tag, prompt: `${tag} ${task} please`, times: 1 };
    this.owed.push(owed);
    return owed;
  }
}
