import { spawnSync } from "node:child_process";
import { scriptedClaudeCode, scriptedCodex, scriptedQwenCode } from "@coffer/testkit/agents";
import { defaultScript } from "@coffer/testkit/model";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { failure } from "../support.ts";
import { chatOf, openStage, PLATFORMS, SUMMARY } from "./stage.ts";

const MAX_PROCESSES = 4;
const IDS = Array.from({ length: 30 }, (_, index) => 7001 + index);
/** Most use the CLI that starts soonest. */
const agentOf = (index) => (index === 29 ? "qwen" : index % 7 === 1 ? "claude_code" : "codex");

let stage: Awaited<ReturnType<typeof openStage>>;
let members: ReturnType<typeof chatOf>[];

function configure({ env = {}, channels = {}, senders = IDS } = {}) {
  const { gateway, platform, model } = stage;
  const launch = (type, scripted) => {
    const entry = scripted(model.url, gateway.directory);
    return { type, ...entry, env: { ...entry.env, ...env } };
  };
  gateway.configure({
    processes: { max: MAX_PROCESSES },
    channels: {
      home: {
        ...platform.channelConfig,
        default_agent: "codex",
        pacing: false,
        members: { senders, daily_tokens: "2,000,000" },
      },
      ...channels,
    },
    agents: {
      codex: launch("codex", scriptedCodex),
      claude_code: launch("claude_code", scriptedClaudeCode),
      qwen: launch("acp", scriptedQwenCode),
    },
  });
}

const holding = (words) =>
  spawnSync("grep", ["-rlaE", words, stage.gateway.directory], { encoding: "utf8" })
    .stdout.split("\n")
    .filter(Boolean);

beforeAll(async () => {
  stage = await openStage(PLATFORMS["Telegram by polling"]);
  configure();
  await stage.start();
  members = IDS.map((id) => chatOf(stage.platform, { id: `${id}`, name: `Member ${id}` }));
});
afterAll(() => stage.close());

test("30 members work at once within the process cap, all who wait are told, and a reload cuts nothing", async () => {
  const { gateway, model } = stage;
  const other = await PLATFORMS["Telegram by polling"]();
  const released = Promise.withResolvers();
  onTestFinished(() => released.resolve());
  const working = new Set();
  let mostAtOnce = 0;
  model.script = async (request) => {
    if (!request.prompt.startsWith("run:")) return defaultScript(request);
    if (request.toolResults.length > 0) working.delete(request.prompt);
    else mostAtOnce = Math.max(mostAtOnce, working.add(request.prompt).size);
    await released.promise;
    return defaultScript(request);
  };
  await Promise.all(members.map((member, index) => member.ask(`/agent ${agentOf(index)}`)));
  const taskOf = (member) => `run: echo word${member.person.id} >note; cat note ../*/note`;
  for (const member of members) member.say(taskOf(member));

  // A member can be both: told to wait while a process was starting ahead, and then given its place.
  const isTold = (member) => member.messages().some(({ text }) => /waiting for a free place/.test(text));
  const leftInSilence = () => members.filter((member) => !working.has(taskOf(member)) && !isTold(member));
  await expect.poll(() => [working.size, leftInSilence().length]).toEqual([MAX_PROCESSES, 0]);
  configure({ env: { CHANGED: "1" }, channels: { other: other.channelConfig } });
  expect(await gateway.run(["reload"])).toMatchObject({ code: 0 });
  released.resolve();

  const summaries = () =>
    members.flatMap((member) => member.messages().filter(({ text }) => SUMMARY.test(text)));
  await expect.poll(() => summaries().length, { timeout: 200_000 }).toBe(IDS.length);
  expect(summaries().filter(({ text }) => !text.startsWith("✅ done · 1 tool"))).toEqual([]);
  for (const member of members) {
    const { text } = await member.next(/^Output:/);
    expect(new Set(text.match(/word\d+/g))).toEqual(new Set([`word${member.person.id}`]));
  }
  expect(mostAtOnce).toBe(MAX_PROCESSES);
  expect((await members[0].turn("recall")).join()).toContain("word7001");
  configure({ env: { CHANGED: "1" } });
  await gateway.run(["reload"]);
  await other.close();
}, 300_000);

test("an invited member's way out of the sandbox is for an owner to allow", async () => {
  const { gateway, platform } = stage;
  const owner = await stage.owner();
  const guest = chatOf(platform, { id: "8001", name: "Guest" });
  const { code, effect } = await gateway.json("invite", "home");
  expect(effect).toBe("adds-member");
  await guest.expecting(/^Paired/, code);
  await guest.expecting(/Only an owner can allow this/, "escalate: echo outside");
  await owner.next(/For the member Guest \(8001\)/);
  await owner.ask("/approve");
  await guest.next(/^Output:.*outside/s);
  await guest.next(SUMMARY);
  expect((await gateway.run(["status"])).stdout).toMatch(/^Guest +member +home +8001/m);
});

test("forgetting leaves none of a person's words in the home, the database or the CLIs' directories", async () => {
  const { gateway } = stage;
  const forget = (id, ...more) => gateway.run(["forget", "home", "--sender", `${id}`, ...more]);
  expect(failure(await forget(7001))).toMatch(/add --yes/);
  expect(failure(await forget(6000, "--yes"))).toMatch(/Nobody with the id "6000"/);
  for (const id of [7001, 7002]) {
    expect(holding(`word${id}`)).not.toEqual([]);
    expect((await forget(id, "--yes")).stdout).toMatch(/^Erased .*\n.*still paired/);
    expect(holding(`word${id}`)).toEqual([]);
  }
  expect((await members[0].turn("recall"))[0]).toBe("You said: nothing");

  const unpaired = await gateway.run(["unpair", "home", "--sender", "7030"]);
  expect(unpaired.stdout).toMatch(/is listed in channels.home.members.senders/);
  configure({ env: { CHANGED: "1" }, senders: [7001] });
  await gateway.run(["reload"]);
  const people = async () => (await gateway.fetch("/api/channels/home/people")).json();
  await expect.poll(people).toHaveLength(3);

  await gateway.stop();
  expect(await gateway.json("forget", "home", "--sender", "7030", "--yes")).toEqual({
    turns: 1,
    conversations: 1,
  });
  expect(holding("word7030")).toEqual([]);
  expect(holding("word7003")).not.toEqual([]);
  expect(await gateway.json("audit", "--type", "CHANNEL_PERSON_FORGOTTEN")).toHaveLength(3);
  expect((await gateway.run(["audit", "verify"])).code).toBe(0);
});
