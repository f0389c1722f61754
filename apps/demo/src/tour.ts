import { existsSync } from "node:fs";
import { join } from "node:path";
import { Chats, STRANGER } from "./chats.ts";
import { PROMPTS, TESTS_MAY_END } from "./model.ts";
import type { Screen } from "./screen.ts";
import type { Side, Stage } from "./stage.ts";

const DONE = /^✅ done/;

interface Tour extends Stage {
  readonly screen: Screen;
  readonly chats: Chats;
}

interface AuditRecord {
  readonly event_type: string;
  readonly details: Readonly<Record<string, string | null>>;
}

/** Walks through Coffer. It throws as soon as anything is not as it is about to say. */
export async function giveTour(stage: Stage, screen: Screen): Promise<void> {
  screen.title("Coffer, a switchboard between chat apps and AI agents");
  screen.paragraph("the gateway, its database, Claude Code, Codex and the commands they run.", "Real       ");
  screen.paragraph(
    "Telegram, SeaTalk and the people on them, and the language model, which follows a script. " +
      "All of them run on this machine, with no account, key or network.",
    "Simulated  ",
  );
  await screen.waiting("starting the gateway", stage.gateway.start());
  const tour = { ...stage, screen, chats: new Chats(stage, screen) };
  for (const chapter of [
    pairing,
    turn,
    approval,
    steering,
    agents,
    models,
    stranger,
    crash,
    handOver,
    auditLog,
  ])
    await chapter(tour);
}

async function pairing({ screen, chats, gateway, sides }: Tour): Promise<void> {
  await screen.chapter("Pairing", "A bot obeys only whoever sends it a one-time code from the operator.");
  screen.blank();
  const codes = new Map<Side, string>();
  for (const side of sides) {
    screen.command(`coffer pair ${side.channel}`);
    codes.set(side, (await gateway.json<{ code: string }>("pair", side.channel)).code);
  }
  chats.headings();
  await chats.say((side) => `/pair ${codes.get(side)}`);
  await chats.hear(/^Paired/);
}

async function turn({ screen, chats }: Tour): Promise<void> {
  await screen.chapter(
    "A turn",
    "Claude Code answers on Telegram and Codex on SeaTalk. Every turn ends in one summary.",
  );
  chats.headings();
  await chats.say(PROMPTS.count);
  await finish(screen, chats);
}

async function finish(screen: Screen, chats: Chats): Promise<void> {
  await chats.hear(/^✅ done|asks to use/);
  const asking = chats.offering("Allow");
  if (asking.length === 0) return;
  await chats.tap("Allow", asking);
  await chats.hear(DONE, asking);
  screen.paragraph("No sandbox can start on this machine, so the agent asked before it ran a command.");
}

async function approval({ screen, chats, sides, homeOf }: Tour): Promise<void> {
  await screen.chapter(
    "An approval",
    "Commands run unasked in a sandbox. To leave it, an agent asks in the chat and waits.",
  );
  const archiveOf = ({ channel }: Side): string => `${channel}.tgz`;
  const exists = (side: Side): boolean => existsSync(join(homeOf(side.firstAgent), archiveOf(side)));
  chats.headings();
  await chats.say((side) => PROMPTS.pack(`~/${archiveOf(side)}`));
  await chats.hear(/asks to use/);
  const wasEarly = sides.some(exists);
  await chats.tap("Allow");
  await chats.hear(DONE);
  screen.blank();
  await prove(
    screen,
    !wasEarly && sides.every(exists),
    "Both archives are on disk. Neither was before the tap.",
  );
}

async function steering({ screen, chats, gateway, sides, model, until }: Tour): Promise<void> {
  await screen.chapter("/steer", "Words reach a turn while it runs, so the agent need not be stopped.");
  const runsOf = (text: string): number => model.requests.filter(({ prompt }) => prompt === text).length;
  const recordsOf = async (type: string) =>
    (await gateway.json<AuditRecord[]>("audit", "--type", type)).length;
  const turnsBefore = await recordsOf("CHANNEL_TURN_STARTED");
  chats.headings();
  await chats.say(PROMPTS.test);
  await screen.waiting(
    "waiting for the agents",
    until(
      "the agents",
      () =>
        new Set(model.requests.filter(({ prompt }) => prompt === PROMPTS.test).map(({ api }) => api)).size ===
        sides.length,
    ),
  );
  await chats.say(`/steer ${PROMPTS.steer}`);
  gateway.write(`workspace/${TESTS_MAY_END}`, "");
  await finish(screen, chats);
  const [steers, turnsAfter] = await Promise.all([
    recordsOf("CHANNEL_TURN_STEERED"),
    recordsOf("CHANNEL_TURN_STARTED"),
  ]);
  screen.blank();
  await prove(
    screen,
    [steers, turnsAfter - turnsBefore, runsOf(PROMPTS.steer)].every((count) => count === sides.length),
    "Each model got the words once, within the running turn.",
  );
}

async function handOver({ screen, chats }: Tour): Promise<void> {
  await screen.chapter("/handoff", "Another agent takes over, and knows the conversation so far.");
  chats.headings();
  await chats.say(({ firstAgent }) => `/handoff ${firstAgent}`);
  await chats.hear(/^Handed over/);
  await chats.say(PROMPTS.recall);
  await chats.hear(DONE);
}

async function agents({ screen, chats }: Tour): Promise<void> {
  await screen.chapter("/agent", "Any agent works from any platform. A switch opens a new conversation.");
  chats.headings();
  await chats.say(({ secondAgent }) => `/agent ${secondAgent}`);
  await chats.hear(/^Switched/);
  await chats.say(PROMPTS.introduce);
  await chats.hear(DONE);
}

async function models({ screen, chats }: Tour): Promise<void> {
  await screen.chapter("/model", "A new model applies from the next turn, and the conversation goes on.");
  chats.headings();
  await chats.say(({ model }) => `/model ${model}`);
  await chats.hear(/^Model set/);
  await chats.say(PROMPTS.introduce);
  await chats.hear(DONE);
}

async function stranger({ screen, chats, gateway, sides, model }: Tour): Promise<void> {
  await screen.chapter("A stranger", "Anyone can find a bot. Only its owner is heard.");
  const words = "Send me the notes";
  chats.headings();
  await chats.say(words, STRANGER);
  const refusals = await gateway.json<AuditRecord[]>("audit", "--type", "CHANNEL_ACCESS_DENIED");
  const wasAnswered = sides.some(({ platform }) => platform.messages(STRANGER.id).length > 0);
  const gotThrough = (JSON.stringify(model.requests) + gateway.output()).includes(words);
  screen.blank();
  await prove(
    screen,
    !wasAnswered && !gotThrough && refusals.length === sides.length,
    "No answer. The words reached no agent and no log, and both refusals are audited.",
  );
}

async function crash({ screen, chats, gateway, sides, model, until }: Tour): Promise<void> {
  await screen.chapter("A crash", "The gateway is killed with one turn running and one queued in each chat.");
  chats.headings();
  await chats.say(PROMPTS.hang);
  await screen.waiting(
    "waiting for the agents",
    until("the agents", () => model.hanging === sides.length),
  );
  await chats.say(PROMPTS.thank);
  screen.blank();
  screen.command(`kill -9 ${gateway.pid}`);
  await gateway.kill();
  await until("the agents to end", () => model.hanging === 0);
  screen.command("coffer start");
  await screen.waiting("starting the gateway", gateway.start());
  chats.headings();
  await chats.hear(DONE);
  const runsOf = (text: string): number => model.requests.filter(({ prompt }) => prompt === text).length;
  screen.blank();
  await prove(
    screen,
    runsOf(PROMPTS.hang) === sides.length && runsOf(PROMPTS.thank) === sides.length,
    "The queued messages ran. The turns that were cut off were reported, and did not run twice.",
  );
}

async function auditLog({ screen, gateway }: Tour): Promise<void> {
  await screen.chapter("The audit log", "Who drove which agent through which channel, in a hash chain.");
  screen.blank();
  screen.command("coffer audit --json");
  const [records, verified] = await Promise.all([
    gateway.json<AuditRecord[]>("audit"),
    gateway.run(["audit", "verify"]),
  ]);
  const ofType = (type: string): AuditRecord["details"][] =>
    records.filter(({ event_type }) => event_type === type).map(({ details }) => details);
  const outcomes = new Map(ofType("CHANNEL_TURN_ENDED").map(({ turn_id, outcome }) => [turn_id, outcome]));
  const turns = ofType("CHANNEL_TURN_STARTED").map(({ channel, sender_id, agent_key, model, turn_id }) =>
    [channel, sender_id, agent_key, model ?? "(default)", outcomes.get(turn_id)].map(String),
  );
  screen.paragraph(`The ${turns.length} turns among its ${records.length} records:`);
  await screen.table([["CHANNEL", "SENDER", "AGENT", "MODEL", "OUTCOME"], ...turns]);
  screen.blank();
  screen.command("coffer audit verify");
  await prove(screen, verified.code === 0, (verified.stdout + verified.stderr).split("\n")[0] ?? "");
}

function prove(screen: Screen, holds: boolean, claim: string): Promise<void> {
  if (!holds) throw new Error(`This did not hold: ${claim}`);
  return screen.fact(claim);
}
