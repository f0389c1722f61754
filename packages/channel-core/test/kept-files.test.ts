import { existsSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { start } from "./support/harness.ts";

describe("a file that waits to be sent", () => {
  const agents = {
    writer(figures, { workspace }) {
      writeFileSync(join(workspace, "report.csv"), figures);
      return "[[send: report.csv]]";
    },
  };

  /** Two turns write the same file while nothing can be sent. */
  async function afterTwoTurns() {
    const started = await start({ agents });
    const { chat, audit } = started;
    const outage = Promise.withResolvers();
    chat.beforeSend = () => outage.promise;
    await chat.say("/status");
    for (const figures of ["first", "second"]) await chat.say(figures);
    await expect.poll(() => audit("TURN_ENDED")).toHaveLength(2);
    return { ...started, recover: outage.resolve };
  }
  const contents = (chat) => chat.files.map(({ content }) => content.toString());

  test("is what it was when its turn ended, even once it is deleted", async () => {
    const { chat, workspace, recover, drained } = await afterTwoTurns();
    rmSync(join(workspace, "report.csv"));
    recover();
    await drained();
    expect(contents(chat)).toEqual(["first", "second"]);
    expect(readdirSync(join(workspace, ".outbox"))).toEqual([]);
  });

  test("is so after a crash too", async () => {
    const { connection, shared, workspace } = await afterTwoTurns();
    await connection.kill();
    const { chat, drained } = await start({ agents, shared, workspace });
    await drained();
    expect(contents(chat)).toEqual(["first", "second"]);
  });

  test("is never sent with other content when its copy is lost", async () => {
    const { chat, workspace, recover, drained } = await afterTwoTurns();
    rmSync(join(workspace, ".outbox"), { recursive: true, force: true });
    recover();
    await drained();
    expect(contents(chat)).toEqual(["second"]);
    await chat.next(/^Could not send report.csv: it changed/);
  });
});

test("a request that was allowed beforehand leaves no spare copy of a file", async () => {
  const request = { tool: "Bash", detail: "make", allowance: { key: "make", covers: "make" } };
  const agent = {
    async *run({ owner, workspace }) {
      await owner.approve(request);
      writeFileSync(join(workspace, "report.csv"), "figures");
      yield { type: "text", text: "[[send: report.csv]]" };
      await owner.approve(request);
    },
  };
  const { chat, workspace } = await start({ agents: { agent } });
  await chat.say("go");
  await chat.tap(await chat.next(/asks to use/), "Allow for this conversation");
  await chat.next(/^✅/);
  expect(chat.files).toHaveLength(1);
  expect(readdirSync(join(workspace, ".outbox"))).toEqual([]);
});

test("of an old folder of attachments, only what is still as it was saved expires", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => vi.useRealTimers());
  let paths = [];
  const agent = (_prompt, { attachments }) => {
    paths = attachments.map(({ path }) => path);
    return "saved";
  };
  const { chat } = await start({ agents: { agent } });
  const attachments = ["notes.txt", "code.zip"].map((name) => ({ ref: `bytes of ${name}`, name }));
  await chat.turn("unpack", { attachments });
  const [edited, archive] = paths;
  const folder = dirname(archive);
  writeFileSync(edited, "the agent's edit");
  for (const name of ["main.c", "2-unpacked.c"]) writeFileSync(join(folder, name), "the agent's work");
  const eightDaysAgo = new Date(Date.now() - 8 * 86_400_000);
  for (const name of [...readdirSync(folder), "."])
    utimesSync(join(folder, name), eightDaysAgo, eightDaysAgo);

  vi.advanceTimersByTime(60_000);
  await expect.poll(() => existsSync(archive)).toBe(false);
  await expect.poll(() => readdirSync(folder).sort()).toEqual(["1-notes.txt", "2-unpacked.c", "main.c"]);
});
