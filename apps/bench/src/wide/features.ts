import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type ModelRequest, startScriptedModel } from "@coffer/testkit/model";
import { CHANNEL, coffer } from "../contenders/coffer.ts";
import { figure, type Measure } from "../measure.ts";
import { ECHO, markersIn } from "../rig/markers.ts";
import { residentMegabytes } from "../rig/processes.ts";
import { openStage } from "../rig/stage.ts";
import { median, repeat, time, typicalTime } from "../rig/statistics.ts";
import { oneByOne, replyMs, restartToReplyMs } from "../rig/workloads.ts";
import { runCoffer } from "./commands.ts";
import { proseWriter } from "./prose.ts";
import { seedDatabase } from "./seed.ts";
import { usualAndTenfold } from "./sizes.ts";

const FILE_BYTES = 20_000;
const SCHEDULE_CHATS = 20;

export const largeDiff: Measure = {
  name: "large-diff",
  title: "A large /diff",
  note: `Every line is changed in committed files of ${FILE_BYTES / 1000} kB. Timed until the chat has the patch.`,
  repeats: 1,
  columns: usualAndTenfold(1000, "kB", async (lab, kilobytes) => {
    const checkout = lab.scratchDirectory();
    const git = (...args: string[]): unknown =>
      execFileSync("git", ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", ...args], {
        cwd: checkout,
        env: { PATH: process.env.PATH },
        stdio: "ignore",
      });
    const write = proseWriter();
    // The patch holds each file twice.
    const writeFiles = (): void => {
      for (let file = 0; file * FILE_BYTES * 2 < kilobytes * 1000; file++) {
        let text = "";
        while (Buffer.byteLength(text) < FILE_BYTES) text += `${write().prompt}\n`;
        writeFileSync(join(checkout, `${file}.txt`), text);
      }
    };
    git("init");
    writeFiles();
    git("add", ".");
    git("commit", "--message=Start");
    writeFiles();

    const config = { repositories: [checkout] };
    const { bot, telegram, traffic, owner } = await openStage(lab, coffer, { agent: "echo", config });
    const before = residentMegabytes(bot.pid);
    const patches = (): number[] => telegram.messages().flatMap(({ file }) => file?.content.length ?? []);
    const times = await repeat(3, (earlier) =>
      time(async () => {
        telegram.say(owner, "/diff");
        if (!(await traffic.until(() => patches().length > earlier))) throw traffic.failure("No patch came.");
      }),
    );
    return [
      figure("/diff", median(times), "ms"),
      figure("files changed", readdirSync(checkout).length - 1, ""),
      figure("the patch", Math.min(...patches()) / 1e6, "MB"),
      figure("memory before", before, "MB"),
      figure("memory after three", residentMegabytes(bot.pid), "MB"),
    ];
  }),
};

export const handOver: Measure = {
  name: "hand-over",
  title: "Handing over a long conversation",
  note: "From one builtin agent to another.",
  repeats: 1,
  columns: usualAndTenfold(500, "turns", async (lab, turns) => {
    const database = await seedDatabase(lab, { chats: 1, turns, turnsPerConversation: turns });
    let carriedBytes = 0;
    const echoNewest = ({ messages }: ModelRequest): string => {
      const prompt = messages.at(-1)?.text ?? "";
      carriedBytes = Buffer.byteLength(prompt);
      return `${ECHO} ${markersIn(prompt).at(-1)}`;
    };
    const { url } = await lab.own(startScriptedModel(echoNewest, { record: false }));
    const agent = { type: "builtin", model: "scripted" };
    const config = {
      agents: { main: agent, other: agent },
      models: { scripted: { api: "openai-compatible", base_url: `${url}/v1`, model: "scripted" } },
    };
    const { bot, traffic, owner } = await openStage(lab, coffer, { agent: "model", database, config }, 0);
    await traffic.turn(owner);
    const commandMs = await time(() => traffic.command(owner, "/handoff other", /^Handed over/));
    return [
      figure("/handoff", commandMs, "ms"),
      figure("the first reply after it", replyMs(await traffic.turn(owner)), "ms"),
      figure("bytes that it carried", carriedBytes, ""),
      figure("memory", residentMegabytes(bot.pid), "MB"),
    ];
  }),
};

export const manySchedules: Measure = {
  name: "many-schedules",
  title: "Many schedules",
  note: `Made through the API by ${SCHEDULE_CHATS} chats at once. None comes due.`,
  repeats: 1,
  columns: usualAndTenfold(1000, "schedules", async (lab, schedules) => {
    const stage = await openStage(lab, coffer, { agent: "echo" }, SCHEDULE_CHATS);
    const { bot, traffic, owners, owner } = stage;
    const each = Math.ceil(schedules / owners.length);
    const path = `/api/channels/${CHANNEL}/schedules`;
    const makingMs = await time(() =>
      Promise.all(
        owners.map(({ id: to }) =>
          repeat(each, async (n) =>
            (await bot.api(path, { to, when: `in ${n + 2}h`, prompt: `Check ${n}` })).json(),
          ),
        ),
      ),
    );
    const restartMs = await restartToReplyMs(stage);
    const restartedMegabytes = residentMegabytes(bot.pid);
    const list = async (): Promise<void> => {
      const { length } = (await (await bot.api(path)).json()) as unknown[];
      if (length < schedules) throw traffic.failure(`Only ${length} schedules are listed.`);
    };
    const add = ["schedule", CHANNEL, "in 2d", "One more", "--to", owner.id];
    return [
      figure("making them all", makingMs, "ms"),
      figure("restart to first reply", restartMs, "ms"),
      figure("memory after the restart", restartedMegabytes, "MB"),
      figure("message to reply, p50", median((await oneByOne(stage, lab.scaled(50))).map(replyMs)), "ms"),
      figure(
        "/schedule",
        await typicalTime(() => traffic.command(owner, "/schedule in 1d Look", /Next run/i)),
        "ms",
      ),
      figure("/schedules", await time(() => traffic.command(owner, "/schedules", /Check \d/)), "ms"),
      figure("GET schedules", await typicalTime(list), "ms"),
      figure("coffer schedule", await typicalTime(() => runCoffer(lab, bot, ...add), 3), "ms"),
      figure("coffer schedules", await typicalTime(() => runCoffer(lab, bot, "schedules"), 3), "ms"),
    ];
  }),
};
