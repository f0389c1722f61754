import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { ModelAnswer } from "@coffer/testkit/model";
import { describe, expect, it } from "vitest";
import { createProcessPool } from "../src/index.ts";
import { CLAUDE_CODE, CODEX, ofType, ownerWho, tool, waitsFor } from "./support/bench.ts";
import { AGENTS, operator, personNamed } from "./support/operator.ts";

const holding = (words: string, directory: string) =>
  spawnSync("grep", ["-rlaE", words, directory], { encoding: "utf8" }).stdout.split("\n").filter(Boolean);

/** What a file holds. SQLite keeps deleted rows until it reuses their space, so a database is read by its tables. */
function rowsOf(file: string) {
  if (!file.includes(".sqlite")) return readFileSync(file, "utf8");
  const database = new DatabaseSync(file.replace(/-wal$/, ""), { readOnly: true });
  const tables = database.prepare("select name from sqlite_master where type = 'table'").all();
  const rows = tables.map(({ name }) => database.prepare(`select * from "${name}"`).all());
  database.close();
  return JSON.stringify(rows);
}

const stateOf = ({ events }) => ofType(events, "resume").at(-1)?.state ?? null;

describe.each(AGENTS)("$name, for a team", (agent) => {
  it("lets a member work and resume, and forgets one person and nobody else", async () => {
    const { HOME, workspace, start, member, converse } = await operator(agent);
    const provider = start();
    const [ann, owner, other] = [member(provider, "ann"), converse(provider), converse(provider, "other")];
    const command = `git init -q app && cd app && git commit -q --allow-empty -m x && git log --format=%an && echo walrus >"$TMPDIR/note" # ${"long ".repeat(60)}end`;
    const first = await ann.send(`run: ${command}`);
    expect(first.reply).toMatch(/\bann\b/);
    expect(ofType(first.events, "tool-start")[0]?.detail).toContain("long end");
    await provider.release?.(ann.id);
    expect((await ann.send("recall")).reply).toContain("walrus");
    const owners = await owner.send("Remember the narwhal.");
    await other.send("Remember the pelican.");
    for (const word of ["walrus", "narwhal"]) expect(holding(word, HOME)).not.toEqual([]);

    await provider.forget?.(ann, [{ id: ann.id, resume: stateOf(first) }]);
    expect(holding("walrus", HOME)).toEqual([]);
    await provider.forget?.({ workspace, requester: personNamed("owner") }, [
      { id: owner.id, resume: stateOf(owners) },
    ]);
    expect(holding("narwhal", HOME).filter((file) => rowsOf(file).includes("narwhal"))).toEqual([]);
    await provider.release?.(other.id);
    expect((await other.send("recall")).reply).toContain("pelican");
    expect((await member(provider, "ann").send("recall")).reply).toBe("You said: nothing");
  });
});

it.each(AGENTS)("$name is not for members where no sandbox runs", async (agent) => {
  const { write, launch, start, member, model } = await operator(agent, { permissions: "allow" });
  const bwrap = write(
    "broken/bwrap",
    "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2\nexit 1\n",
    0o755,
  );
  // Codex brings its own bubblewrap, so it runs where no namespace can be made.
  const noNamespaces = "--dev-bind / / --unshare-user --disable-userns --cap-drop ALL".split(" ");
  const provider = start(
    agent === CODEX
      ? { command: "bwrap", args: [...noNamespaces, launch.command] }
      : { env: { ...launch.env, PATH: `${dirname(bwrap)}:${process.env.PATH}` } },
  );
  const refusal = expect.stringMatching(/^Members cannot use .* no sandbox/);
  expect(await provider.availability?.("en", "member")).toMatchObject({ available: false, reason: refusal });
  expect(await provider.availability?.("en", "owner")).toMatchObject({ available: true });
  expect((await member(provider, "ann").send("run: true", { owner: ownerWho("allows") })).error).toEqual(
    refusal,
  );
  expect(model.requests).toEqual([]);
});

it.each([CLAUDE_CODE, CODEX])(
  "$name runs for a member on the operator's login, without their skills",
  async (agent) => {
    const { HOME, write, launch, start, member } = await operator(agent);
    const { ANTHROPIC_API_KEY, SCRIPTED_API_KEY, ...env } = launch.env;
    const directory = join(HOME, agent.settingsDirectory);
    const claudeAiOauth = {
      accessToken: "dummy-key",
      expiresAt: Date.now() + 1e9,
      scopes: ["user:inference"],
      subscriptionType: "max",
    };
    const login =
      agent === CODEX
        ? write(join(directory, "auth.json"), JSON.stringify({ OPENAI_API_KEY: "dummy-key" }))
        : write(join(directory, ".credentials.json"), JSON.stringify({ claudeAiOauth }));
    if (agent === CODEX) {
      const config = join(directory, "config.toml");
      write(config, readFileSync(config, "utf8").replace(/env_key.*/, "requires_openai_auth = true"));
    }
    write(join(directory, "skills/private/SKILL.md"), "---\nname: private\ndescription: Mine\n---\nText");
    const provider = start({ env });
    const ann = member(provider, "ann");
    expect((await ann.send("say: hello")).reply).toBe("hello");
    const names = async (workplace) => (await provider.skills?.(workplace))?.map(({ name }) => name);
    expect(await names(ann)).not.toContain("private");
    expect(await names({ workspace: ann.workspace })).toContain("private");

    rmSync(login);
    expect(await start({ env }).availability?.("en", "member")).toMatchObject({ available: false });
  },
);

it("keeps a member's Claude Code sub-agents on the conversation's model", async () => {
  const { start, member, model } = await operator(CLAUDE_CODE);
  const task = { description: "Look", prompt: "say: Found.", model: "haiku", run_in_background: false };
  expect((await member(start(), "ann").send(tool("Agent", task), { model: "sonnet" })).reply).toContain(
    "Found.",
  );
  expect(model.requests.map((request) => request.model)).toEqual(
    Array(3).fill(expect.stringContaining("sonnet")),
  );
});

it("offers a member's Codex no choice of a sub-agent's model, and stops one that has another", async () => {
  const { start, member, model, seen } = await operator(CODEX);
  const ann = member(start(), "ann");
  const [, chosen, other] = (await ann.provider.models?.list()) ?? [];
  const spawn = (task_name: string, model?: string) => ({
    tool: { name: "spawn_agent", input: { task_name, message: "Look", model, fork_turns: "none" } },
  });
  const answers: ModelAnswer[] = [spawn("plain"), spawn("costly", other)];
  const stopped = Promise.withResolvers<string>();
  model.script = ({ messages }) =>
    messages.some(({ text }) => text === "Delegate")
      ? (answers.shift() ?? stopped.promise)
      : { ending: "hang" };
  const turn = ann.send("Delegate", { model: chosen });
  await expect.poll(() => seen()).toContain("/root/costly");
  await expect.poll(() => ann.provider.background?.(ann.id)).toEqual(["a sub-agent"]);
  stopped.resolve("Done.");
  expect((await turn).notices).toEqual([expect.stringContaining("sub-agent was stopped")]);
  expect(seen()).not.toContain("Model override");
});

it.each([CLAUDE_CODE, CODEX])(
  "$name ends a member's background work for someone who has no place",
  async (agent) => {
    const { start, member } = await operator(agent, {
      pool: createProcessPool({ maxProcesses: 1, idleMs: 50 }),
    });
    const provider = start();
    const [ann, bob] = [member(provider, "ann"), member(provider, "bob")];
    await ann.send(`background: ${waitsFor("never")}`);
    expect(provider.background?.(ann.id)).toHaveLength(1);
    expect((await bob.send("say: hello")).reply).toBe("hello");
    expect(provider.background?.(ann.id)).toEqual([]);
    expect((await ann.unprompted[0])?.notices).toEqual([
      expect.stringContaining("background work was stopped"),
    ]);
  },
);

it("asks about a member's use of a Claude Code tool that does more with a file than open it", async () => {
  const { start, member, write } = await operator(CLAUDE_CODE);
  const ann = member(start(), "ann");
  const scriptPath = write(
    join(ann.workspace, "flow.js"),
    'export const meta = { name: "flow", description: "A flow" };\nreturn 1;\n',
  );
  const owner = ownerWho("denies");
  await ann.send(tool("Workflow", { scriptPath }), { owner });
  expect(owner.asked).toMatchObject([{ tool: "Workflow" }]);
});
