import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { bench, CLIS, ofType, ownerWho, PICTURE } from "./support/bench.ts";

describe.each(CLIS)("$name turns", (cli) => {
  it("reports its words, its tool calls and its own tokens, after a restart too, and repeats no resume state", async () => {
    const { chat, answers, restart } = await bench(cli);
    const usage = { inputTokens: 100, cachedTokens: 60, outputTokens: 10 };
    answers(
      { text: "Looking.", shell: "echo one", usage },
      { shell: "ls nothing", usage },
      { text: "Done.", usage },
    );
    const turn = await chat.send("go");
    expect(turn.reply).toBe("Looking.\n\nDone.");
    expect(ofType(turn.events, "tool-start").map(({ detail }) => detail)).toEqual(["echo one", "ls nothing"]);
    expect(ofType(turn.events, "tool-end").map(({ failed }) => failed)).toEqual([false, true]);
    expect(turn.usage).toEqual({ inputTokens: 300, outputTokens: 30 });

    expect(ofType(turn.events, "resume")).toHaveLength(1);
    const warm = await chat.send("two");
    await restart();
    const resumed = await chat.send("three");
    expect(resumed.usage).toEqual({ inputTokens: 100, outputTokens: 20 });
    expect(ofType([...warm.events, ...resumed.events], "resume")).toEqual([]);
  });

  it("passes pictures as pictures, and says so when one has gone", async () => {
    const { chat, write, model } = await bench(cli);
    const path = write("inbox/shot.png", PICTURE);
    const attachments = [
      { path, name: "shot.png", imageType: "image/png" as const },
      { path: write("inbox/notes.txt", "text"), name: "notes.txt" },
    ];
    expect((await chat.send("look", { attachments })).reply).toBe("Echo: look (pictures: 1)");
    expect(model.requests.at(-1)?.pictures[0]?.mediaType).toBe("image/png");
    rmSync(path);
    expect(await chat.send("again", { attachments })).toMatchObject({
      reply: "Echo: again",
      notices: [expect.stringContaining("shot.png")],
    });
  });

  it("keeps a prompt as text, whatever it names or holds", async () => {
    const { chat, write, seen } = await bench(cli);
    write("../../outside.txt", "not-for-the-model");
    write("../.env", "TOKEN=not-for-the-model");
    for (const prompt of ["@../.env", "see @../../outside.txt"]) {
      expect((await chat.send(prompt)).reply).toBe(`Echo: ${prompt}`);
    }
    expect((await chat.send("half \ud83e of a pair")).reply).toBe("Echo: half \ufffd of a pair");
    expect(seen()).not.toContain("not-for-the-model");
  });

  it("compacts, on a resumed conversation too, and reports a compaction that fails", async () => {
    const { chat, model, answers, restart } = await bench(cli);
    expect((await chat.compact()).reply).toBe("Nothing to compact yet.");
    await chat.send("one");
    await chat.send("two");
    await restart();
    answers("<summary>The story so far, in short.</summary>");
    model.requests.length = 0;
    const { error, usage } = await chat.compact();
    expect([error, usage?.outputTokens]).toEqual([undefined, 20 * model.requests.length]);
    await chat.send("three");
    expect(JSON.stringify(model.requests.at(-1)?.body)).toContain("The story so far, in short.");
    model.script = () => ({ error: { status: 400, message: "No summary today." } });
    expect((await chat.compact()).error).toContain("No summary today.");
  });

  it("says once that a failing API is being retried", async () => {
    const { chat, answers } = await bench(cli, { scripted: { retries: 3 } });
    const error = { status: 500, message: "Try later.", headers: { "retry-after": "0" } };
    answers({ error }, { error });
    expect(await chat.send("hello")).toMatchObject({
      reply: "Echo: hello",
      notices: [expect.stringMatching(/is retrying/)],
    });
  });

  describe("models", () => {
    it("goes back to the model in the owner's own settings, and leaves those as they were", async () => {
      const { chat, restart, settings } = await bench(cli, { scripted: { model: "own-model" } });
      const file = join(settings, cli.type === "codex" ? "config.toml" : "settings.json");
      const before = readFileSync(file, "utf8");
      expect((await chat.send("model", { model: "other" })).reply).toBe("I am other.");
      expect((await chat.send("model")).reply).toBe("I am own-model.");
      await chat.send("model", { model: "other" });
      await restart();
      expect((await chat.send("model", { model: "other" })).reply).toBe("I am other.");
      await restart({ model: "configured" });
      expect((await chat.send("model")).reply).toBe("I am configured.");
      expect(chat.provider.models?.default).toBe("configured");
      expect(readFileSync(file, "utf8")).toBe(before);
    });

    it("takes any name as a name, runs on no other model, and does not stick to a bad one", async () => {
      const { chat, model, restart } = await bench(cli, { scripted: { model: "own-model" } });
      for (const name of ["--help", 'a b"; x']) {
        const turn = await chat.send("model", { model: name });
        expect(turn).toMatchObject({ reply: "", error: expect.any(String) });
        expect(new Set(model.requests.splice(0).map((request) => request.model))).toEqual(new Set([name]));
      }
      await restart();
      expect(await chat.send("model")).toMatchObject({ reply: "I am own-model.", notices: [] });
    });
  });

  describe("the owner's own set-up", () => {
    it("gives the model the chat's, the owner's and the workspace's instructions, and the owner's skills", async () => {
      const { chat, model, write, settings } = await bench(cli);
      write(join(settings, cli.instructionsFile), "Owner: answer in rhyme.");
      write(
        join(settings, "skills/tidy/SKILL.md"),
        "---\nname: tidy-up\ndescription: Tidies the shed.\n---\nSweep.",
      );
      write(cli.instructionsFile, "\ufeffWorkspace: use tabs.\r\n");
      await chat.send("hello", { instructions: "--You are in a chat." });
      expect(model.requests[0]?.system).toContain("--You are in a chat.");
      for (const text of ["Owner: answer in rhyme.", "Workspace: use tabs.", "tidy-up"]) {
        expect(JSON.stringify(model.requests[0]?.body)).toContain(text);
      }
    });

    it("runs the owner's MCP server, each call with the owner's consent", async () => {
      const { chat, directory, read, write, settings } = await bench(cli);
      const notes = write(join(directory, "notes.txt"), "");
      const args = [join(import.meta.dirname, "support/mcp-server.mjs"), notes];
      if (cli.type === "codex") {
        const server = `command = ${JSON.stringify(process.execPath)}\nargs = ${JSON.stringify(args)}\nrequired = true`;
        const config = join(settings, "config.toml");
        write(config, `${read(config)}\n[mcp_servers.notes]\n${server}\n`);
      } else {
        const mcpServers = { notes: { command: process.execPath, args, alwaysLoad: true } };
        write(join(settings, ".claude.json"), JSON.stringify({ mcpServers }));
      }
      await chat.send('tool: mcp__notes__note {"text":"denied"}', { owner: ownerWho("denies") });
      const owner = ownerWho("allows");
      const turn = await chat.send('tool: mcp__notes__note {"text":"milk"}', { owner });
      expect(turn.reply).toContain("Noted down.");
      expect(read(notes)).toBe("milk");
      expect(ofType(turn.events, "tool-start")).toMatchObject([{ name: "mcp__notes__note" }]);
      expect(owner.asked).toMatchObject([
        {
          tool: "mcp__notes__note",
          detail: '{\n  "text": "milk"\n}',
          allowance: { covers: "every call of mcp__notes__note, with any arguments" },
        },
      ]);
    });
  });
});
