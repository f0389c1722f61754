import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inspect } from "node:util";
import { builtinAgent, modelsFromEnvironment } from "@coffer/provider-builtin";
import { describeProvider, testConversation } from "@coffer/testkit";
import { SCRIPTED_MODELS } from "@coffer/testkit/agents";
import { defaultScript, startScriptedModel } from "@coffer/testkit/model";
import { describe, expect, it, onTestFinished, vi } from "vitest";

const APIS = ["anthropic", "openai", "openai-compatible"];
const KEY = "made-up-key-1234";
const PIXELS = Buffer.from("89504e470d0a1a0a", "hex");

for (const api of APIS) {
  describeProvider(`builtin on ${api}`, ({ model }) => {
    const entry = (name) => [name, { api, model: name, base_url: `${model.url}/v1`, api_key: KEY }];
    return builtinAgent({ models: Object.fromEntries(Object.values(SCRIPTED_MODELS).map(entry)) });
  });
}

async function setUp(entry = {}, options = (_url) => ({})) {
  const model = await startScriptedModel();
  const home = mkdtempSync(join(tmpdir(), "coffer-builtin-"));
  const workspace = join(home, "workspace");
  mkdirSync(workspace);
  const fast = {
    api: "openai-compatible",
    model: "small",
    base_url: `${model.url}/v1`,
    api_key: KEY,
    ...entry,
  };
  const agent = builtinAgent({ models: { fast }, ...options(model.url) });
  onTestFinished(async () => {
    await agent.close();
    await model.close();
    rmSync(home, { recursive: true });
  });
  const attach = (name, content, imageType?) => {
    writeFileSync(join(workspace, name), content);
    return { path: join(workspace, name), name, imageType };
  };
  const sent = () => model.requests.at(-1);
  return { model, agent, home, attach, sent, chat: testConversation(agent, workspace) };
}

async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

const pastTurn = (prompt, reply = "ok") => ({
  kind: "prompt",
  prompt,
  attachments: [],
  reply,
  outcome: "done",
});
const failure = (status, message, headers?) => ({ error: { status, message, headers } });

describe.each(APIS)("on %s", (api) => {
  it("sends a picture as a picture, and offers no tools", async () => {
    const { chat, attach, sent } = await setUp({ api });
    await chat.send("look", { attachments: [attach("a.png", PIXELS, "image/png")] });
    expect(sent()).toMatchObject({ api, apiKey: KEY, prompt: "look", tools: [] });
    expect(sent().pictures).toEqual([{ mediaType: "image/png", base64: PIXELS.toString("base64") }]);
  });

  it("keeps what was said before an abort", async () => {
    const { chat, model } = await setUp({ api });
    const turn = chat.send("hang: half an answer");
    await expect.poll(() => model.hanging).toBe(1);
    // A whole later exchange on the same agent shows that the earlier bytes have been read.
    await testConversation(chat.provider, "unused").send("hello");
    turn.abort();
    expect(await turn).toMatchObject({ reply: "half an answer", error: undefined });
  });

  it("keeps what was said before the connection dropped, and fails the turn", async () => {
    const { chat, model } = await setUp({ api });
    model.script = () => ({ text: "half an answer", ending: "hang" });
    const turn = chat.send("hello");
    await expect.poll(() => model.hanging).toBe(1);
    model.script = defaultScript;
    await testConversation(chat.provider, "unused").send("hello");
    await model.close();
    expect(await turn).toMatchObject({
      reply: "half an answer",
      error: expect.stringContaining("broke off"),
    });
  });

  it("fails when a stream ends cleanly with no answer in it", async () => {
    const { url } = await serve((_, response) => response.end("<html>Welcome</html>"));
    const { chat } = await setUp({ api, base_url: url });
    expect((await chat.send("hello")).error).toMatch(/broke off|ended without/);
  });

  it("says when the output limit cut the answer short", async () => {
    const { chat, model } = await setUp({ api });
    model.script = () => ({ text: "one, two", ending: "length" });
    expect(await chat.send("count")).toMatchObject({
      reply: "one, two",
      notices: [expect.stringMatching(/limit/)],
    });
  });

  it("fails in the API's words, less the key", async () => {
    const { chat, model, agent } = await setUp({ api });
    model.script = ({ apiKey }) => failure(401, `Incorrect key ${apiKey}.`);
    const thrown = [];
    chat.provider = {
      async *run(request) {
        try {
          yield* agent.run(request);
        } catch (error) {
          thrown.push(error);
        }
      },
    };
    await chat.send("private words");
    expect(thrown).toMatchObject([
      { code: "MODEL_FAILED", message: 'Incorrect key [key]. (model "fast", HTTP 401)' },
    ]);
    expect(inspect(thrown, { depth: null })).not.toMatch(/made-up-key|private words/);
    expect(model.requests).toHaveLength(1);
  });

  it("takes no key from the process's environment", async () => {
    vi.stubEnv("ANTHROPIC_API_KEY", KEY).stubEnv("OPENAI_API_KEY", KEY);
    onTestFinished(() => void vi.unstubAllEnvs());
    const { chat, sent } = await setUp({ api, api_key: undefined });
    expect((await chat.send("hello")).reply).toBe("Echo: hello");
    expect(sent().apiKey ?? "").not.toContain(KEY);
  });
});

describe("calls", () => {
  it("do not tell the model that it can send files", async () => {
    const { chat, agent, sent } = await setUp();
    const instructionParts = { chat: "Be brief.\n\nUse Markdown.", files: "Write ATTACH to send one." };
    const instructions = `${instructionParts.files}\n\n${instructionParts.chat}`;
    chat.provider = { run: (request) => agent.run({ ...request, instructions, instructionParts }) };
    await chat.send("hello");
    expect(sent().system).toMatch(/^Be brief\.\n\nUse Markdown\.\n\nYou have no tools/);
    expect(sent().system).not.toContain("ATTACH");
  });

  it("give today's local date, and who is asking", async () => {
    vi.stubEnv("TZ", "Asia/Singapore").setSystemTime("2031-03-30T20:00:00Z");
    onTestFinished(() => void vi.unstubAllEnvs().useRealTimers());
    const { chat, sent } = await setUp();
    const requester = { personId: "p", channel: "home", chatId: "1", senderId: "1", name: 'The "owner"\n' };
    await chat.send("How many days until the end of the month?", { requester });
    expect(sent().system).toContain("Today is Monday, 2031-03-31, in the time zone Asia/Singapore.");
    expect(sent().system).toContain(String.raw`"The \"owner\"\n"`);
  });

  it.each([
    [{ reasoning_content: "Let me see." }, "stop", "", /gave no answer/],
    [{ reasoning_content: "Let me see." }, "length", "", /output limit/],
    [{ content: "<think>\nLet me see." }, "length", "", /output limit/],
    [{ content: "<think>Let me see.</think>\n\nFour." }, "stop", "Four.", /^$/],
    [{}, "content_filter", "", /content filter/],
  ])(
    "that bring %j and end by %s never give reasoning as the answer",
    async (delta, reason, reply, error) => {
      const chunk = JSON.stringify({ choices: [{ index: 0, delta, finish_reason: reason }] });
      const { url } = await serve((_, response) => response.end(`data: ${chunk}\n\ndata: [DONE]\n\n`));
      const { chat } = await setUp({ base_url: url });
      const turn = await chat.send("2 + 2?");
      expect(turn.reply).toBe(reply);
      expect(turn.error ?? "").toMatch(error);
    },
  );

  it("ask OpenAI not to keep the conversation", async () => {
    const { chat, sent } = await setUp({ api: "openai" });
    await chat.send("hello");
    expect(sent().body.store).toBe(false);
  });

  it.each([
    ["ANTHROPIC", "", "anthropic"],
    ["ANTHROPIC", "/v1/", "anthropic"],
    ["OPENAI", "/v1", "openai"],
  ])("need only %s_API_KEY, and honour a base URL ending in '%s'", async (vendor, path, api) => {
    const { chat, sent } = await setUp({}, (url) => ({
      models: modelsFromEnvironment({
        [`${vendor}_API_KEY`]: ` ${KEY}\n`,
        [`${vendor}_BASE_URL`]: url + path,
      }),
    }));
    expect((await chat.send("hello")).reply).toBe("Echo: hello");
    expect(sent()).toMatchObject({ api, apiKey: KEY });
  });

  it("are retried with one notice", async () => {
    const { chat, model } = await setUp();
    model.script = () =>
      model.requests.length < 3 ? failure(429, "Slow down.", { "retry-after": "0" }) : "At last.";
    const { reply, notices } = await chat.send("hello");
    expect(reply).toBe("At last.");
    expect(notices).toEqual(['Slow down. (model "fast", HTTP 429). Trying again.']);
  });

  it.each([
    ["0", 4],
    ["3600", 1],
  ])("with retry-after %s are made %i times, then fail", async (seconds, calls) => {
    const { chat, model } = await setUp();
    model.script = () => failure(503, "Overloaded.", { "retry-after": seconds });
    expect((await chat.send("hello")).error).toContain("Overloaded.");
    expect(model.requests).toHaveLength(calls);
  });

  it.each(["abort", "close"])("stop waiting to retry on %s", async (how) => {
    const { chat, model, agent } = await setUp();
    model.script = () => failure(503, "Overloaded.", { "retry-after": "60" });
    const turn = chat.send("hello");
    let ended = false;
    void turn.then(() => (ended = true));
    await expect.poll(() => turn.events).toHaveLength(1);
    await (how === "abort" ? turn.abort() : agent.close());
    await expect.poll(() => ended).toBe(true);
    expect(model.requests).toHaveLength(1);
  });

  it("name a server that is down", async () => {
    const { chat, model } = await setUp({}, () => ({ retries: 0 }));
    await model.close();
    expect((await chat.send("hello")).error).toMatch(/ECONNREFUSED 127\.0\.0\.1.*model "fast"/);
  });

  it("quote an error that is not JSON", async () => {
    const { url } = await serve((_, response) => response.writeHead(404).end("404 page not found\n"));
    const { chat } = await setUp({ base_url: url });
    expect((await chat.send("hello")).error).toBe('404 page not found (model "fast", HTTP 404)');
  });

  it("go through the configured proxy, except to this machine", async () => {
    const proxy = await serve(undefined);
    const { chat, model } = await setUp({}, (url) => ({
      environment: { HTTP_PROXY: proxy.url },
      models: {
        far: { api: "openai-compatible", model: "far", base_url: "http://models.invalid/v1" },
        near: { api: "openai-compatible", model: "near", base_url: `${url}/v1` },
      },
    }));
    const tunnels = [];
    proxy.server.on("connect", (request, socket) => {
      tunnels.push(request.url);
      socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
      socket.pipe(connect(Number(new URL(model.url).port), "127.0.0.1").on("error", () => {})).pipe(socket);
    });
    for (const name of ["far", "near"])
      expect((await chat.send("model", { model: name })).reply).toContain(name);
    expect(tunnels).toEqual(["models.invalid:80"]);
  });
});

describe("history", () => {
  const texts = (request) => request.messages.map(({ text }) => text);

  it("is the newest turns that fit the context", async () => {
    const { chat, sent } = await setUp({ context_tokens: 4096 });
    for (let turn = 0; turn < 5000; turn++) chat.history.push(pastTurn(`prompt ${turn}`));
    await chat.send("now");
    const kept = (sent().messages.length - 1) / 2;
    expect(kept).toBeGreaterThan(100);
    expect(texts(sent())).toEqual([
      ...chat.history.slice(-kept - 1, -1).flatMap((turn) => [turn.prompt, "ok"]),
      "now",
    ]);
    expect(texts(sent()).join("").length).toBeLessThan(4096 * 3);
  });

  it("is at most 500 turns", async () => {
    const { chat, sent } = await setUp({ context_tokens: 1_000_000 });
    for (let turn = 0; turn < 5000; turn++) chat.history.push(pastTurn(`prompt ${turn}`));
    await chat.send("now");
    expect(texts(sent())[0]).toBe("prompt 4500");
  });

  it("keeps the beginning of a last turn that is too long by itself", async () => {
    const { chat, sent } = await setUp({ context_tokens: 2048 });
    chat.history.push(pastTurn("write a lot", `Chapter one ${"字".repeat(100_000)}`));
    await chat.send("now");
    expect(texts(sent())).toEqual(["write a lot", expect.stringMatching(/^Chapter one .{100,2000}$/), "now"]);
  });

  it("leaves out a refused prompt, and keeps roles alternating after a stop", async () => {
    const { chat, model, sent } = await setUp();
    model.script = (request) => (texts(request).includes("fail") ? failure(400, "No.") : "Fine.");
    await chat.send("fail");
    chat.history.push({ ...pastTurn("stopped", ""), outcome: "interrupted" });
    await chat.send("now");
    expect(texts(sent())).toEqual(["stopped", expect.stringContaining("was stopped"), "now"]);
  });

  it.each([503, 401, 400])(
    "keeps a question that met HTTP %i, beside an older one that is refused",
    async (status) => {
      const { chat, model, sent } = await setUp({}, () => ({ retries: 0 }));
      model.script = () => failure(status, "Not now.");
      await chat.send("refused");
      await chat.send("the question");
      model.script = (request) => (texts(request).includes("refused") ? failure(500, "No.") : "Fine.");
      expect(await chat.send("try that again")).toMatchObject({ reply: "Fine.", notices: [] });
      expect(texts(sent())).toEqual(["the question", expect.stringContaining("failed"), "try that again"]);
    },
  );

  it("is cut, with a notice, when the API refuses a turn that it once took, but not for a summary", async () => {
    const { chat, model, sent } = await setUp();
    chat.history.push(pastTurn("refused"), ...Array.from({ length: 8 }, () => pastTurn("harmless")));
    model.script = (request) => (texts(request).includes("refused") ? failure(400, "Flagged.") : "Fine.");
    expect(await chat.send("now")).toMatchObject({
      reply: "Fine.",
      notices: [expect.stringMatching(/refused the earlier conversation.*Flagged/)],
    });
    expect(texts(sent())).toContain("harmless");
    expect((await chat.compact()).error).toContain("Flagged.");
  });

  it.each([
    [
      "This model takes no images.",
      { reply: "Fine.", notices: [expect.stringContaining("refused the picture")] },
    ],
    ["Content must be a string.", { error: expect.stringContaining("must be a string") }],
  ])("goes on after a picture is refused with '%s'", async (words, outcome) => {
    const { chat, model, attach, sent } = await setUp();
    model.script = ({ body }) =>
      JSON.stringify(body).includes("data:image") ? failure(400, words) : "Fine.";
    expect(await chat.send("look", { attachments: [attach("a.png", PIXELS, "image/png")] })).toMatchObject(
      outcome,
    );
    expect(await chat.send("go on")).toMatchObject({ reply: "Fine.", notices: [] });
    expect(texts(sent())[0]).toMatch(/^look.*"a.png" was not read/s);
  });

  it("shrinks until the API takes it", async () => {
    const { chat, model } = await setUp();
    model.script = ({ messages }) =>
      messages.length > 10
        ? failure(400, "The maximum context length is 8192 tokens.")
        : `${messages.length}`;
    for (let turn = 0; turn < 100; turn++) chat.history.push(pastTurn("a prompt"));
    expect((await chat.send("now")).reply).toBe("7");
    model.script = () => failure(400, "prompt is too long");
    expect((await chat.send("now")).error).toContain("too long");
  });

  it("keeps the four newest pictures, and none for a model that refuses them", async () => {
    const { chat, model, attach, sent } = await setUp();
    const picturesIn = ({ body }) => JSON.stringify(body).split("data:image/png").length - 1;
    for (let turn = 0; turn < 6; turn++) {
      await chat.send("look", { attachments: [attach(`${turn}.png`, PIXELS, "image/png")] });
    }
    await chat.send("and the corner?");
    expect(picturesIn(sent())).toBe(4);
    model.script = (request) => (picturesIn(request) ? failure(400, "This model takes no images.") : "Fine.");
    expect((await chat.send("go on")).reply).toBe("Fine.");
  });

  it("is replaced by a summary on compaction, and that by the next", async () => {
    const { chat, model, sent } = await setUp();
    model.script = ({ prompt, messages, system }) =>
      prompt.startsWith("Summarise") ? `[${system.match(/\[.*\]/) ?? ""}${messages[0].text}]` : "ok";
    for (const fruit of ["apple", "pear"]) {
      await chat.send(fruit);
      expect(await chat.compact()).toMatchObject({
        reply: "",
        error: undefined,
        usage: { inputTokens: 100 },
      });
    }
    await chat.send("plum");
    await chat.send("now");
    expect(sent().system).toContain("[[apple]pear]");
    expect(texts(sent())).toEqual(["plum", "ok", "now"]);
  });

  it.each([[failure(400, "No.")], [""], [{ text: "half", ending: "length" }]])(
    "is unchanged when compaction gets %j",
    async (answer) => {
      const { chat, model } = await setUp();
      await chat.send("apple");
      model.script = () => answer;
      expect((await chat.compact()).error).toBeDefined();
      model.script = defaultScript;
      expect((await chat.send("recall")).reply).toBe("You said: apple");
    },
  );
});

describe("files", () => {
  it.each([
    ["plain", Buffer.from("één\ntwee")],
    ["with a BOM and CRLF", Buffer.from("\ufefféén\r\ntwee")],
    ["in UTF-16", Buffer.from("\ufefféén\r\ntwee", "utf16le")],
  ])("saved %s are read inline, in later turns too", async (_, bytes) => {
    const { chat, attach, sent } = await setUp();
    expect((await chat.send("read", { attachments: [attach("a.txt", bytes)] })).notices).toEqual([]);
    await chat.send("again");
    expect(sent().messages[0].text).toBe('read\n\n<file name="a.txt">\néén\ntwee\n</file>');
  });

  it("that cannot be read get one notice, and the model is told", async () => {
    const { chat, attach, sent } = await setUp();
    const attachments = [
      attach("a.zip", Buffer.from([80, 75, 3, 4, 0])),
      attach("big.log", "x".repeat(300_000)),
    ];
    const { notices } = await chat.send("read", { attachments });
    expect(notices).toEqual([expect.stringMatching(/"a.zip".*neither a picture.*\n"big.log".* KB of text/)]);
    expect(sent().prompt).toMatch(/"a.zip" was not read.*"big.log" was not read/s);
    expect((await chat.send("again")).notices).toEqual([]);
  });

  it("that were cleared, or replaced by a link out of the workspace, are left out of the history", async () => {
    const { chat, attach, home, sent } = await setUp();
    const [cleared, linked] = [attach("a.png", PIXELS, "image/png"), attach("b.txt", "harmless")];
    await chat.send("read", { attachments: [cleared, linked] });
    for (const { path } of [cleared, linked]) rmSync(path);
    writeFileSync(join(home, ".env"), "TOKEN=made-up");
    symlinkSync(join(home, ".env"), linked.path);
    expect((await chat.send("again")).reply).toBe("Echo: again");
    expect(sent().messages[0].text).toMatch(/no longer there.*not a file in the workspace/s);
    expect(JSON.stringify(sent().body)).not.toContain("TOKEN");
  });
});

describe("what the owner chooses and sees", () => {
  const run = async (agent, fields = {}) => {
    const conversation = { id: "c", resume: null, history: async () => [] };
    const request = {
      prompt: "hi",
      attachments: [],
      workspace: tmpdir(),
      instructions: "",
      conversation,
      signal: new AbortController().signal,
      ...fields,
    };
    return Array.fromAsync(agent.run(request));
  };

  async function refusing(entry, status, error) {
    const bodies = [];
    const { url } = await serve(async (request, response) => {
      bodies.push(await new Response(request).json());
      response
        .writeHead(status, { "content-type": "application/json" })
        .end(JSON.stringify({ type: "error", error }));
    });
    return { bodies, ...(await setUp({ ...entry, base_url: url })) };
  }

  it.each([
    ["anthropic", "claude-opus-5-5", { output_config: { effort: "high" } }],
    ["openai", "gpt-6.2-sol", { reasoning: { effort: "high" } }],
    ["openai-compatible", "small", { reasoning_effort: "high" }],
  ])("the effort reaches %s", async (api, model, expected) => {
    const { agent, bodies } = await refusing({ api, model }, 401, { type: "x", message: "No." });
    await expect(run(agent, { effort: "high" })).rejects.toThrow("No.");
    expect(bodies[0]).toMatchObject(expected);
  });

  it.each([
    [
      "anthropic",
      400,
      "invalid_request_error",
      "Your credit balance is too low to access the Anthropic API.",
    ],
    ["openai", 429, "insufficient_quota", "You exceeded your current quota."],
    ["openai-compatible", 402, "error", "Pay first."],
  ])("%s out of credit is a usage limit, and is not tried again", async (api, status, type, message) => {
    const { agent, bodies } = await refusing({ api }, status, { type, message });
    await expect(run(agent)).rejects.toMatchObject({ code: "USAGE_LIMIT" });
    expect(bodies).toHaveLength(1);
  });

  it("reports how full the context is, and speaks Chinese", async () => {
    const { agent, attach } = await setUp({ context_tokens: 8000 });
    const events = await run(agent, { language: "zh", attachments: [attach("a.bin", "\0")] });
    expect(events).toContainEqual({ type: "status", context: { used: 120, max: 8000 } });
    expect(events[0].text).toMatch(/^未能读取 "a.bin"：它既不是图片/);
    await expect(run(agent, { language: "zh", prompt: "fail" })).rejects.toThrow("（模型“fast”，HTTP 400）");
  });
});
