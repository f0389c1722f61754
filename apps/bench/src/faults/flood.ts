import type { Bot, Chat } from "./bot.ts";
import { type Scene, type SceneOptions, withScene } from "./scene.ts";

const WAVE = 250;
const FIRST_STRANGER = 5_000_000;
const SPAM = "Unwanted offer. ".repeat(180);
const MEGABYTE = 1024 * 1024;
/** Room for compiled code and for the bounded tables of wrong guesses. */
const HEAP_ALLOWANCE = 16 * MEGABYTE;
const REFUSALS_PER_MINUTE = 10;
/** An audit record, an event id and some to spare. */
const BYTES_PER_REFUSAL = 2000;
const BYTES_PER_TURN = 4000;

export interface FloodOptions extends SceneOptions {
  readonly messages: number;
}

export interface FloodReport {
  readonly messages: number;
  readonly seconds: number;
  /** The gateway's live heap, and all that its database holds, before and after. */
  readonly heapBytes: readonly [number, number];
  readonly storedBytes: readonly [number, number];
  readonly refusalsAudited: number;
  readonly ownerTurns: number;
  /** The longest wait on each channel. Each prompt is sent behind a wave of strangers. */
  readonly slowestAnswerMs: Readonly<Record<string, number>>;
  readonly log: string;
  readonly problems: string[];
}

/** Has that many strangers write once each, over every channel, while the owners go on working. */
export function runFlood({ messages, ...options }: FloodOptions): Promise<FloodReport> {
  return withScene(options, async (scene) => {
    await scene.start();
    const owners = await Promise.all(scene.bots.map((bot) => scene.pair(bot)));
    // Wrong guesses are counted only while there is a code to guess.
    await Promise.all(scene.bots.map((bot) => scene.issueCode(bot)));
    const before = await weigh(scene, owners);

    const startedAt = performance.now();
    const slowestAnswerMs: Record<string, number> = {};
    let ownerTurns = 0;
    let sent = 0;
    const besiege = async (owner: Chat): Promise<void> => {
      while (sent < messages) {
        const wave = Array.from({ length: Math.min(WAVE, messages - sent) }, () =>
          intrude(owner.bot, sent++),
        );
        const askedAt = performance.now();
        await ask(scene, owner, "answer");
        const { name } = owner.bot;
        slowestAnswerMs[name] = Math.max(slowestAnswerMs[name] ?? 0, performance.now() - askedAt);
        ownerTurns++;
        await scene.until("a wave to pass", () => wave.every((id) => owner.bot.platform.acknowledged(id)));
      }
    };
    await Promise.all(owners.map(besiege));
    const seconds = (performance.now() - startedAt) / 1000;

    const after = await weigh(scene, owners);
    const refusals = await scene.api<unknown[]>("/api/audit?limit=0&type=CHANNEL_ACCESS_DENIED");
    const mostRefusals = scene.bots.length * REFUSALS_PER_MINUTE * Math.ceil(seconds / 60);
    const mostGrowth = mostRefusals * BYTES_PER_REFUSAL + (ownerTurns + owners.length) * BYTES_PER_TURN;
    const toStrangers = scene.bots
      .flatMap(({ platform }) => platform.messages())
      .filter(({ chatId }) => Number(chatId) >= FIRST_STRANGER);
    const problems = [
      after.heap - before.heap > HEAP_ALLOWANCE && "The heap grew with the flood.",
      after.stored.length - before.stored.length > mostGrowth && "The database grew with the flood.",
      (refusals.length === 0 || refusals.length > mostRefusals) &&
        `${refusals.length} refusals were audited.`,
      (after.stored + scene.gateway.output()).includes("Unwanted") && "A stranger's text was kept.",
      toStrangers.length > 0 && "A stranger was answered.",
    ];
    return {
      messages: sent,
      seconds,
      heapBytes: [before.heap, after.heap],
      storedBytes: [before.stored.length, after.stored.length],
      refusalsAudited: refusals.length,
      ownerTurns,
      slowestAnswerMs,
      log: scene.gateway.output(),
      problems: problems.filter((problem) => problem !== false),
    };
  });
}

function intrude({ platform }: Bot, serial: number): string {
  const text = serial % 4 === 0 ? "/pair ABCD-EFGH" : `${serial} ${SPAM}`;
  return platform.say({ id: `${FIRST_STRANGER + serial}` }, text);
}

/** Resolves with the reply. */
async function ask(scene: Scene, owner: Chat, task: "answer" | "weigh"): Promise<string> {
  const from = owner.heard.length;
  owner.prompt(task);
  await scene.until("the owner's answer", () => owner.heard[from + 1]?.text.startsWith("✅") === true);
  return owner.heard[from]?.text ?? "";
}

async function weigh(scene: Scene, owners: readonly Chat[]): Promise<{ heap: number; stored: string }> {
  const stored = await (await scene.gateway.fetch("/api/backup")).text();
  const replies = await Promise.all(owners.map((owner) => ask(scene, owner, "weigh")));
  return { stored, heap: Math.min(...replies.map((reply) => Number(reply.split("heap ")[1]))) };
}
