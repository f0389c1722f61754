import { ACCIDENTS } from "./accidents.ts";
import type { Chat } from "./bot.ts";
import { Dice } from "./dice.ts";
import type { LaneEvidence, Note } from "./evidence.ts";
import { judge, type Verdict } from "./judge.ts";
import { MISHAPS, type Play, SERVER_MISHAPS } from "./mishaps.ts";
import { type Scene, type SceneOptions, withScene } from "./scene.ts";
import type { Task } from "./tasks.ts";

const BRIDGED_CHATS = 2;
const MISHAPS_PER_ROUND = 3;
/** This often the gateway is left alone, and must get over whatever hangs by its own deadlines. */
const ROUNDS_PER_REST = 25;
const CATCH_UP_MS = 1500;
const QUIET_MS = 300;
const TASKS: readonly Task[] = ["answer", "answer", "answer", "answer", "ponder", "ramble", "fail", "garble"];

export interface FaultRunOptions extends SceneOptions {
  /** Fixes the messages, the mishaps and their delays. What each one lands on is up to the machine. */
  readonly seed: string;
  readonly rounds: number;
  /** Deals only the mishaps whose names match. */
  readonly only?: RegExp;
  readonly onRound?: (round: number, mishaps: readonly string[]) => void;
}

export interface FaultReport extends Verdict {
  /** How often each mishap struck. */
  readonly mishaps: Readonly<Record<string, number>>;
  readonly auditRecords: number;
  readonly lanes: readonly LaneEvidence[];
  readonly log: string;
}

interface AuditRecord {
  readonly id: number;
  readonly event_type: string;
  readonly details: { readonly sender_id?: string; readonly turn_id: string; readonly outcome?: string };
}

/** Puts the built gateway through rounds of traffic and bad luck, and judges what came of it. */
export function runFaults(options: FaultRunOptions): Promise<FaultReport> {
  return withScene(options, async (scene) => {
    await scene.start();
    const mishaps = await playRounds(await cast(scene, new Dice(options.seed)), options);
    const { lanes, auditRecords } = await conclude(scene);
    const { tally, problems } = judge(lanes);
    const log = scene.gateway.output();
    return { tally, problems: [...scene.problems, ...problems], mishaps, auditRecords, lanes, log };
  });
}

/** Lets the gateway come to rest, kills it, and gathers the evidence. What concerns no lane goes to the scene. */
export async function conclude(scene: Scene): Promise<Pick<FaultReport, "lanes" | "auditRecords">> {
  // A call that was met with silence would otherwise wait out its deadline.
  for (const bot of scene.bots) bot.cutConnections();
  await rest(scene);

  const records = await scene.api<AuditRecord[]>("/api/audit?limit=0");
  // They are listed by time, and the clock has jumped.
  records.sort((a, b) => a.id - b.id);
  const { problem } = await scene.api<{ problem: { message: string } | null }>("/api/audit/verify", {});
  if (problem) scene.problems.push(`The audit chain is broken: ${problem.message}`);
  const notes = scene.notes();
  const lanes = scene.chats.map((chat) => evidenceOf(chat, notes, records));
  await scene.stop("SIGKILL");

  for (const file of scene.halfWrittenFiles()) scene.problems.push(`A full disk left ${file} behind.`);
  scene.problems.push(...scene.bots.flatMap(({ platform }) => platform.violations()));
  return { lanes, auditRecords: records.length };
}

async function cast(scene: Scene, dice: Dice): Promise<Play> {
  const steady = await Promise.all(scene.bots.map((bot) => scene.pair(bot)));
  const recorded = [...steady, ...(await Promise.all(scene.bots.map((bot) => scene.pair(bot))))];
  const bots = dice.deal(scene.bots);
  const bridged: Chat[] = [];
  while (bridged.length < BRIDGED_CHATS) bridged.push(await scene.pair(bots.next().value, "claude_code"));
  function chatter(): void {
    for (const chat of recorded) {
      for (let count = dice.between(-1, 2); count > 0; count--) chat.prompt(dice.pick(TASKS));
      if (!steady.includes(chat) && dice.oneIn(6)) chat.command();
    }
    for (const chat of bridged) {
      if (dice.oneIn(8)) chat.prompt(dice.pick(["answer", "garble"]));
      if (dice.oneIn(25)) chat.command();
    }
  }
  return { scene, dice, recorded, bridged, steady, chatter };
}

async function playRounds(play: Play, options: FaultRunOptions): Promise<Record<string, number>> {
  const { scene, dice } = play;
  const { rounds, only, onRound } = options;
  const all = Object.entries({ ...MISHAPS, ...ACCIDENTS, ...(scene.server && SERVER_MISHAPS) });
  const chosen = all.filter(([name]) => only?.test(name) ?? true);
  if (chosen.length === 0) throw new Error(`No mishap on the ${options.database} database matches ${only}.`);
  const deck = dice.deal(chosen);
  const struck: Record<string, number> = {};
  for (let round = 1; round <= rounds; round++) {
    const hand = Array.from({ length: MISHAPS_PER_ROUND }, () => deck.next().value);
    onRound?.(
      round,
      hand.map(([name]) => name),
    );
    for (const [name, mishap] of hand) {
      // Bad luck should find a gateway at work, not one that is still backing off from the last.
      await scene.within(CATCH_UP_MS, () => scene.chats.every((chat) => chat.isAcknowledged));
      play.chatter();
      await scene.pause(dice.between(0, dice.pick([10, 40, 200])));
      await mishap(play);
      struck[name] = (struck[name] ?? 0) + 1;
    }
    if (round % ROUNDS_PER_REST === 0) await rest(scene);
  }
  return struck;
}

/** Waits until every message is acknowledged and the gateway has nothing left to do. */
async function rest(scene: Scene): Promise<void> {
  for (const bot of scene.bots) bot.clearFaults();
  const isIdle = async (): Promise<boolean> => {
    if (!scene.chats.every((chat) => chat.said.every(({ acknowledged }) => acknowledged))) return false;
    type Status = { channels: Record<"queued" | "running" | "unsent", number>[] };
    const status = await scene.api<Status>("/api/status").catch(() => undefined);
    return status?.channels.every(({ queued, running, unsent }) => queued + running + unsent === 0) ?? false;
  };
  const staysIdle = async (): Promise<boolean> => {
    const wasIdle = await isIdle();
    await scene.pause(QUIET_MS);
    return wasIdle && isIdle();
  };
  await scene.expect("the gateway to come to rest", staysIdle);
}

function evidenceOf(chat: Chat, notes: readonly Note[], records: readonly AuditRecord[]): LaneEvidence {
  return {
    name: chat.name,
    said: chat.said,
    heard: [...chat.heard],
    notes: notes.filter(({ tag }) => tag.startsWith(`m${chat.id}`)),
    audited: records
      .filter(
        ({ event_type, details }) =>
          /^CHANNEL_TURN_(STARTED|ENDED)$/.test(event_type) && details.sender_id === chat.id,
      )
      .map(({ details }) => ({ turnId: details.turn_id, outcome: details.outcome })),
  };
}
