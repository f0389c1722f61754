import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import type { Channel, Turn } from "@coffer/admin-api/client";
import type { LiveRun } from "./live-run.ts";

/** They keep no message that is sent while the bot is away. */
const FORGETFUL_PLATFORMS = ["seatalk"];
const ENDED = ["done", "error", "interrupted", "dropped"];

const ask = (channel: string, what: string): void => console.log(`>>>    ${channel}: ${what}`);

/** Takes the maintainer through each channel, all at once, and then through an outage. */
export async function checkChannels(run: LiveRun): Promise<void> {
  await run.check("gateway", "coffer doctor finds no fault", async () => {
    const { code, stdout, stderr } = await run.gateway.run(["doctor"]);
    if (code !== 0) throw new Error(`\n${stdout}${stderr}`);
  });
  const lasting: string[] = [];
  const trials = [...run.channels].map(async ([name, type]) => {
    if ((await converse(run, name)) && !FORGETFUL_PLATFORMS.includes(type)) lasting.push(name);
  });
  await Promise.all(trials);
  if (lasting.length === 0) return;

  await run.gateway.stop();
  for (const name of lasting) ask(name, "send “missed”");
  ask("terminal", "press Enter to start the gateway again");
  await Promise.race([once(process.stdin.resume(), "data"), once(process.stdin, "end")]);
  process.stdin.destroy();
  await run.start();
  const caughtUp = (name: string): Promise<boolean> =>
    run.check(name, "a message from an outage is answered", () =>
      answered(run, name, ({ prompt }) => /missed/i.test(prompt), /^Received/),
    );
  await Promise.all(lasting.map(caughtUp));
}

/** Resolves to whether the chat was paired. */
async function converse(run: LiveRun, name: string): Promise<boolean> {
  const isPaired = await run.check(name, "a private chat pairs", async () => {
    ask(name, `send “${(await run.client.pair(name)).code}” to the bot in a private chat`);
    await run.until(async () => (await statusOf(run, name))?.peers.length);
  });
  if (!isPaired) return false;
  await run.check(name, "a tap, formatting, a long reply and a file", () => {
    ask(name, "send “show”, and then tap Allow");
    return answered(run, name, ({ prompt }) => /show/i.test(prompt), /The end\.$/);
  });
  await run.check(name, "a file reaches the agent", () => {
    ask(name, "send any small file");
    return answered(run, name, ({ attachments }) => attachments.length > 0, /: [1-9]\d* bytes/);
  });
  return true;
}

/** Gives each agent and model a turn in a paired chat, and each coding agent a command to run. */
export async function checkAgents(run: LiveRun): Promise<void> {
  const { channels } = await run.client.status({ agents: false });
  const name = channels.find(({ peers, name }) => peers.length > 0 && run.channels.has(name))?.name;
  for (const [agent, type] of run.agents) {
    const answers = async (prompt: string, expected: string): Promise<void> => {
      if (!name) throw new Error("No chat is paired for it to answer in.");
      const { turn_id } = await run.client.prompt(name, prompt, { agent });
      await answered(run, name, ({ id }) => id === turn_id, new RegExp(expected));
    };
    const word = randomUUID().slice(0, 8);
    await run.check(agent, "it answers", () => answers(`Reply with only this word: ${word}`, word));
    if (type === "builtin") continue;
    // No model can guess the output.
    const digest = createHash("sha1").update(`blob ${word.length}\0${word}`).digest("hex");
    const command = `printf ${word} | git hash-object --stdin`;
    await run.check(agent, "it runs a command", () =>
      answers(`Run this, and reply with its output: ${command}`, digest),
    );
  }
}

/** Waits for a turn to end with such a reply, and for the platform to take all that was sent. */
async function answered(
  run: LiveRun,
  channel: string,
  isIt: (turn: Turn) => boolean,
  reply: RegExp,
): Promise<void> {
  const refusedBefore = (await statusOf(run, channel))?.undelivered ?? 0;
  const turn = await run.until(async () =>
    (await run.client.turns({ channel })).find((one) => isIt(one) && ENDED.includes(one.state)),
  );
  if (turn.state !== "done") throw new Error(`The turn ended as ${turn.state}: ${turn.cause}`);
  if (!reply.test(turn.reply)) throw new Error(`The reply was: ${turn.reply.slice(0, 200)}`);
  await run.until(async () => (await statusOf(run, channel))?.unsent === 0);
  if (((await statusOf(run, channel))?.undelivered ?? 0) > refusedBefore)
    throw new Error("The platform refused a message. The chat says why.");
}

async function statusOf(run: LiveRun, channel: string): Promise<Channel | undefined> {
  return (await run.client.status({ agents: false })).channels.find(({ name }) => name === channel);
}
