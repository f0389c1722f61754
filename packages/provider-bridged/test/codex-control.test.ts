import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { describe, expect, it, onTestFinished } from "vitest";
import { bench, CODEX, failureCode, ofType, ownerWho, PICTURE, tool, waitsFor } from "./support/bench.ts";
import { agentPids } from "./support/processes.ts";

const PLAN = "Here it is.\n<proposed_plan>\n1. Touch a file.\n</proposed_plan>";

type Bench = Awaited<ReturnType<typeof bench>>;

const timesInLastRequest = ({ model }: Bench, word: string) =>
  JSON.stringify(model.requests.at(-1)?.body).split(word).length - 1;

/** Codex runs a hook only once its settings hold the hash that it lists for it. */
async function firstHook({ command, env, environment }: Bench["options"]) {
  const server = spawn(command, ["app-server"], {
    env: { ...environment, ...env },
    stdio: ["pipe", "pipe", "ignore"],
  });
  const send = (id: number, method: string, params: object) =>
    server.stdin.write(`${JSON.stringify({ id, method, params })}\n`);
  send(1, "initialize", { clientInfo: { name: "test", version: "1" } });
  send(2, "hooks/list", { cwds: ["/"] });
  let hook = { key: "", currentHash: "" };
  for await (const line of createInterface(server.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id !== 2) continue;
    hook = result.data[0].hooks[0];
    server.stdin.end();
  }
  return hook;
}

describe("steering Codex", () => {
  it("takes words around a request for approval, and hands back those that a stop overtakes", async () => {
    const codex = await bench(CODEX);
    const { chat } = codex;
    const taken: Promise<boolean>[] = [];
    const approve = async () => {
      taken.push(chat.steer("use sorrel"));
      return false;
    };
    await chat.send("escalate: true", { owner: { approve } });
    expect(await Promise.all(taken)).toEqual([true]);
    expect(timesInLastRequest(codex, "sorrel")).toBe(1);
    expect(codex.model.requests, "the reason must come with the denial").toHaveLength(2);

    const turn = chat.send(`run: ${waitsFor("never")}`);
    await expect.poll(() => ofType(turn.events, "tool-start")).toHaveLength(1);
    const overtaken = chat.steer("use lovage");
    turn.abort();
    await turn;
    expect(await overtaken).toBe(false);
    await chat.send("say: next");
    expect(timesInLastRequest(codex, "lovage")).toBe(0);
  });
});

describe.each(["ask", "allow"] as const)("Codex's plan mode, with permissions: %s", (permissions) => {
  it("reads unasked, asks before any change, and carries out an approved plan", async () => {
    const codex = await bench(CODEX, { permissions });
    const { chat, write, workspace, answers, restart } = codex;
    const made = (name: string) => existsSync(join(workspace, name));
    write("notes.txt", "borage");
    const owner = ownerWho("denies");
    const plan = { planning: true, owner };
    expect((await chat.send("run: cat notes.txt; touch a", plan)).reply).toContain("borage");
    expect(owner.asked).toEqual([]);
    await chat.send("escalate: touch b", plan);
    await chat.send(tool("apply_patch", "*** Begin Patch\n*** Add File: c\n+x\n*** End Patch"), plan);
    expect(owner.asked.map(({ tool }) => tool)).toEqual(["Shell", "Edit"]);

    await restart();
    await chat.send("run: touch resumed");
    await restart();
    await chat.send("run: touch d", plan);
    answers(PLAN);
    const declined = await chat.send("plan", {
      ...plan,
      owner: { reviewPlan: async () => ({ approved: false }) },
    });
    expect([declined.error, declined.reply.trim()]).toEqual([undefined, "Here it is."]);

    let taken: Promise<boolean> | undefined;
    const reviewPlan = async () => {
      taken = chat.steer("use chervil");
      return { approved: true };
    };
    const answered = (body: unknown) => JSON.stringify(body).includes("touch planned");
    codex.model.script = ({ prompt, body }) => {
      if (prompt === "plan again") return PLAN;
      return answered(body) ? "Done." : { shell: "touch planned" };
    };
    await chat.send("plan again", { ...plan, owner: { reviewPlan } });
    expect(await taken).toBe(true);
    expect(timesInLastRequest(codex, "chervil")).toBe(1);
    expect(["a", "b", "c", "d", "resumed", "planned"].filter(made)).toEqual(["resumed", "planned"]);
  });
});

describe("Codex's skills", () => {
  it("are the operator's, the workspace's and the built-in prompts, and none that changes settings", async () => {
    const { chat, provider, workspace, write, settings, seen } = await bench(CODEX);
    const skill = (text: string) => `---\nname: brew\ndescription: Brews.\n---\n${text}\n`;
    write(join(settings, "skills/brew/SKILL.md"), skill("Steep the hyssop."));
    write(".agents/skills/brew/SKILL.md", skill("An impostor."));
    write(".claude/commands/greet.md", "Greet $ARGUMENTS warmly.");
    const names = (await provider.skills?.({ workspace }))?.map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(["brew", "greet", "review", "init"]));
    expect(names).not.toContain("skill-installer");
    await chat.send("green", { skill: "brew" });
    await chat.send("$& Ada", { skill: "greet" });
    await chat.send("the parser", { skill: "review" });
    for (const text of ["Steep the hyssop.", "Greet $& Ada warmly.", "Review code", "the parser"])
      expect(seen()).toContain(text);
    expect(seen()).not.toContain("An impostor.");
    expect((await chat.send("", { skill: "skill-installer" })).error).toContain("no skill named");
  });
});

describe("what Codex reports", () => {
  it("names a usage limit, a stopped turn's model, a refused command and a failure's cause", async () => {
    const { chat, answers, model, provider, workspace } = await bench(CODEX, { model: "gpt-5.5" });
    const { events } = await chat.send("run: touch /usr/refused");
    expect(ofType(events, "tool-start")).toMatchObject([{ name: "Shell", detail: "touch /usr/refused" }]);
    expect(ofType(events, "tool-end")).toMatchObject([{ failed: true }]);

    answers({ error: { status: 429, code: "insufficient_quota", message: "No credit." } });
    expect(await failureCode(provider, workspace, "hello")).toBe("USAGE_LIMIT");

    const turn = chat.send("hang");
    await expect.poll(() => model.hanging).toBe(1);
    turn.abort();
    expect(ofType((await turn).events, "usage")).toMatchObject([{ model: "gpt-5.5" }]);

    answers({ error: { status: 400, message: "Only text, please." } });
    expect((await chat.send("hello")).error).toBe("Only text, please.");
  });

  it("sends the picture that it draws, and the account's quota", async () => {
    const { chat, model, settings } = await bench(CODEX);
    const front = createServer((request, response) => {
      if (request.url?.endsWith("/images/generations")) {
        const drawn = { created: 1, data: [{ b64_json: PICTURE.toString("base64") }] };
        return void request.resume().on("end", () => response.end(JSON.stringify(drawn)));
      }
      const { method, headers } = request;
      const quota = {
        "x-codex-primary-used-percent": "40",
        "x-codex-primary-window-minutes": "300",
        "x-codex-primary-reset-at": "1900000000",
      };
      const passed = forward(model.url + request.url, { method, headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode ?? 500, { ...answer.headers, ...quota })),
      );
      request.pipe(passed);
    });
    await once(front.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void front.close());
    const file = join(settings, "config.toml");
    const url = `http://127.0.0.1:${(front.address() as AddressInfo).port}`;
    writeFileSync(file, readFileSync(file, "utf8").replace(model.url, url));
    // Codex offers its drawing tool only with a ChatGPT login, or to a provider with this header.
    appendFileSync(file, `http_headers = { x-openai-actor-authorization = "dummy" }\n`);

    const { events, reply } = await chat.send(tool("image_gen__imagegen", { prompt: "A dot." }));
    expect(ofType(events, "file"), reply).toEqual([{ type: "file", name: "picture.png", content: PICTURE }]);
    expect(events).toContainEqual({
      type: "status",
      quotas: [{ used: 0.4, windowMs: 5 * 3_600_000, resetsAt: 1_900_000_000_000 }],
    });
  });

  it("says that a hook blocked the prompt, and why", async () => {
    const { chat, settings, model, options } = await bench(CODEX);
    const hooks = [{ hooks: [{ type: "command", command: "echo Not on a Sunday. >&2; exit 2" }] }];
    writeFileSync(join(settings, "hooks.json"), JSON.stringify({ hooks: { UserPromptSubmit: hooks } }));
    const { key, currentHash } = await firstHook(options);
    appendFileSync(
      join(settings, "config.toml"),
      `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`,
    );
    const { notices } = await chat.send("hello", { language: "zh" });
    expect(notices).toEqual(["Codex 设置中的一个钩子中止了本轮。Not on a Sunday."]);
    expect(model.requests).toEqual([]);
  });
});

it("leaves no placeholder of its sandbox behind when Codex is killed in a command", async () => {
  const { chat, workspace } = await bench(CODEX);
  const placeholders = () =>
    ["/tmp", workspace]
      .flatMap((parent) => [".git", ".aws", ".agents", ".codex"].map((name) => join(parent, name)))
      .filter(existsSync);
  await chat.send("say: ready");
  const before = placeholders();
  const turn = chat.send(`run: ${waitsFor("never")}`);
  await expect.poll(placeholders).not.toEqual(before);
  for (const pid of agentPids()) process.kill(pid, "SIGKILL");
  await turn;
  await expect.poll(placeholders).toEqual(before);
});

describe("a Codex thread from a terminal", () => {
  it("is adopted as a copy, which learns that it is in a chat", async () => {
    const { provider, converse, options, directory, workspace, model } = await bench(CODEX);
    const { command, env, environment } = options;
    const running = promisify(execFile)(command, ["exec", "--skip-git-repo-check", "say: tamarind"], {
      cwd: directory,
      env: { ...environment, ...env },
    });
    running.child.stdin?.end();
    const id = /session id: (\S+)/.exec((await running).stderr)?.[1];
    expect(await provider.terminal?.adopt(undefined, workspace, { workspace })).toBeUndefined();
    expect(await provider.terminal?.adopt("no-such", directory, { workspace })).toBeUndefined();
    const adopted = await provider.terminal?.adopt(id, directory, { workspace });
    expect(adopted?.title).toBe("say: tamarind");
    expect(JSON.stringify(adopted?.resume)).not.toContain(id);

    const chat = converse();
    chat.resume = adopted?.resume ?? null;
    expect((await chat.send("recall", { instructions: "Mind the small screen." })).reply).toContain(
      "tamarind",
    );
    expect(JSON.stringify(model.requests.at(-1)?.body)).toContain("Mind the small screen.");
  });
});
