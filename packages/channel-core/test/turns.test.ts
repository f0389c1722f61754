import { describe, expect, test } from "vitest";
import { OWNER, SUMMARY, testChat } from "./support/chat.ts";
import { heldAgent, start } from "./support/harness.ts";

const scripted = (...events) => ({
  async *run() {
    for (const event of events) {
      if (event instanceof Error) throw event;
      yield typeof event === "function" ? await event() : event;
    }
  },
});
const text = (words) => ({ type: "text", text: words });
const tool = (detail) => ({ type: "tool-start", id: detail, name: "Bash", detail });
const usage = (inputTokens, outputTokens) => ({ type: "usage", inputTokens, outputTokens });

describe("the summary", () => {
  test.each([
    [[], "✅ done · 0 tools · Ns"],
    [[usage(0, 0)], "✅ done · 0 tools · Ns"],
    [[tool("a"), usage(900, 99)], "✅ done · 1 tool · Ns · 999 tokens"],
    [
      [tool("a"), tool("b"), tool("c"), usage(500, 100), usage(500, 140)],
      "✅ done · 3 tools · Ns · 1.2k tokens",
    ],
    [[usage(999_990, 0)], "✅ done · 0 tools · Ns · 1.0M tokens"],
    [[tool("a"), usage(5, 5), new Error("out of\n*credit*")], "❌ error · 1 tool · Ns · out of *credit*"],
  ])("case %# has this turn's counts alone", async (events, expected) => {
    const { chat } = await start({ agents: { agent: scripted(text("ok"), ...events) } });
    for (const prompt of ["first", "second"]) {
      expect((await chat.turn(prompt)).map((line) => line.replace(/\d+\.\ds/, "Ns"))).toEqual([
        "ok",
        expected,
      ]);
    }
  });

  test("follows the whole reply, and makes a sound only where there was no reply", async () => {
    const { chat } = await start({ agents: { agent: (prompt) => (prompt === "quiet" ? "" : "reply") } });
    await chat.turn("hello");
    await chat.turn("quiet");
    expect(chat.sent.map(({ text, silent }) => [SUMMARY.test(text), silent])).toEqual([
      [false, false],
      [true, true],
      [false, true],
      [true, false],
    ]);
  });

  test("what the agent said between tool calls, or before it failed, is not lost", async () => {
    const { chat } = await start({
      agents: { agent: scripted(text("Looking."), tool("ls"), text("Found it."), new Error("boom")) },
    });
    expect(await chat.turn("hello")).toEqual([
      "Looking.\n\nFound it.",
      expect.stringMatching(/^❌ .* boom$/),
    ]);
  });

  test("a turn past its time limit is interrupted", async () => {
    const provider = {
      run: (request) =>
        scripted(
          () =>
            new Promise((resolve) =>
              request.signal.addEventListener("abort", () => resolve(text("partial"))),
            ),
        ).run(),
    };
    const { chat } = await start({ agents: { slow: { provider, turnTimeoutMs: 100 } } });
    expect(await chat.turn("hello")).toEqual([
      "partial",
      expect.stringMatching(/^⏹ interrupted · 0 tools · .* time limit of 0.1s$/),
    ]);
  });

  test("an agent whose reply passes the limit is stopped", async () => {
    let signal: AbortSignal | undefined;
    const wordy = (_prompt, request) => {
      signal = request.signal;
      return "x".repeat(16_000_001);
    };
    const { chat } = await start({ agents: { wordy } });
    expect(await chat.turn("hello")).toEqual([expect.stringMatching(/^❌ .* passed the limit/)]);
    expect(signal.aborted).toBe(true);
  });

  test("an agent that ignores an interruption does not keep its lane", async () => {
    const deaf = {
      run: ({ prompt }) => scripted(prompt === "hang" ? () => new Promise(() => {}) : text("back")).run(),
    };
    const { chat } = await start({ agents: { deaf } });
    await chat.say("hang");
    expect((await chat.turn("/stop")).at(-1)).toMatch(/^⏹/);
    expect((await chat.turn("hello"))[0]).toBe("back");
  });
});

describe("lanes", () => {
  test("ten messages wait in order, and one more is refused with a notice", async () => {
    const held = heldAgent();
    const { chat } = await start({ agents: { held: held.agent } });
    await Promise.all(Array.from({ length: 12 }, (_, index) => chat.say(`m${index}`)));
    await chat.next(/queue is full \(10 waiting\), so “m11” was not taken/);
    for (let count = 1; count <= 11; count++) (await held.started(count)).finish("ok");
    await expect.poll(() => chat.summaries().length).toBe(11);
    expect(held.turns.map((turn) => turn.prompt)).toEqual(
      Array.from({ length: 11 }, (_, index) => `m${index}`),
    );
  });

  test("a slow turn holds up no other lane", async () => {
    const { chat } = await start({
      agents: { agent: (prompt) => (prompt === "slow" ? new Promise(() => {}) : "quick") },
    });
    await chat.say("slow");
    expect((await chat.turn("hello", { threadId: "2" }))[0]).toBe("quick");
  });

  test("a turn's audit records say who drove what, and hold no text", async () => {
    const { chat, audit, shared } = await start({
      agents: { agent: scripted(text("REPLY"), tool("TOOL"), usage(3, 4), new Error("CAUSE")) },
    });
    await chat.turn("PROMPT");
    const [turn] = await shared.turns({ limit: 1 });
    const subject = {
      channel: "home",
      chat_id: OWNER,
      sender_id: OWNER,
      agent_key: "agent",
      conversation_id: turn.conversationId,
      turn_id: turn.id,
      model: null,
    };
    expect(await audit("TURN_STARTED")).toMatchObject([
      { actor: `sender:${OWNER}`, resource: "channel:home", details: subject },
    ]);
    expect(await audit("TURN_ENDED")).toMatchObject([
      { details: { ...subject, outcome: "error", tools: 1, input_tokens: 3, output_tokens: 4 } },
    ]);
    expect(JSON.stringify(await shared.auditTrail("home", 99))).not.toMatch(/REPLY|TOOL|CAUSE|PROMPT/);
  });

  test("history is the newest finished turns, whether it comes from memory or from the store", async () => {
    const seen = [];
    const agent = async (prompt, { conversation }) => {
      const prompts = async (limit) =>
        (await conversation.history(limit)).map((turn) => turn.prompt).join("");
      seen.push(`${await prompts(2)} ${await prompts(9)}`);
      return prompt === "c" ? `<!-- ${"long ".repeat(60_000)} -->` : "ok";
    };
    const { chat } = await start({ agents: { agent } });
    for (const prompt of "abcde") await chat.turn(prompt);
    expect(seen).toEqual([" ", "a a", "ab ab", "bc abc", "cd abcd"]);
  });

  test("resume state comes back on the next turn, and a notice goes out while the turn runs", async () => {
    const { chat } = await start({
      agents: {
        counter: {
          async *run({ conversation }) {
            const count = (conversation.resume ?? 0) + 1;
            yield { type: "resume", state: count };
            yield { type: "notice", text: `retrying ${count}` };
            await chat.next(new RegExp(`retrying ${count}`));
          },
        },
      },
    });
    await chat.turn("one");
    expect((await chat.turn("two"))[0]).toBe("retrying 2");
  });

  test("resume state is made storable, in its keys too", async () => {
    const resume = { type: "resume", state: { "a\0": ["\ud800"] } };
    const { chat, shared } = await start({ agents: { agent: scripted(resume) } });
    await chat.turn("hello");
    expect((await shared.conversations({ limit: 1 }))[0].resume).toEqual({ a: ["�"] });
  });

  test("a turn that the agent takes by itself is audited, delivered and summarised as its own", async () => {
    const held = heldAgent();
    const { chat, audit } = await start({ agents: { held: held.agent } });
    await chat.say("start the build");
    const first = await held.started(1);
    first.request.conversation.takeTurn(scripted(tool("cat log"), text("The build passed.")).run);
    first.finish("Started.");
    await expect
      .poll(() => chat.texts())
      .toEqual([
        "Started.",
        expect.stringMatching(/^✅ done · 0 tools/),
        "The build passed.",
        expect.stringMatching(/^✅ done · 1 tool/),
      ]);
    expect((await audit("TURN_STARTED"))[1]).toMatchObject({
      actor: "agent:held",
      details: { kind: "unprompted" },
    });
  });

  test("a prompt past the limit is refused, and an empty message is no prompt", async () => {
    const { chat, audit } = await start();
    await chat.say("  \n");
    expect(await chat.ask("x".repeat(200_001))).toMatch(/over the limit of 200000 characters/);
    expect(await audit("TURN_STARTED")).toEqual([]);
  });

  test("NUL, lone surrogates and secrets reach neither the store, the agent nor the chat", async () => {
    const secret = "123456:very_secret-token";
    const prompts = [];
    const leaky = (prompt) => {
      prompts.push(prompt);
      return scripted(
        text(`a\0b \ud800 ${secret} ${secret.replace("_", "\\_")}`),
        new Error(encodeURIComponent(secret)),
      ).run();
    };
    const { chat, shared } = await start({
      agents: { leaky: { run: ({ prompt }) => leaky(prompt) } },
      secrets: [secret, "postgres"],
    });
    const [notice, reply, summary] = await chat.turn(`x\0y \udc00 postgres ${secret}`);
    expect(prompts).toEqual(["xy � postgres [redacted]"]);
    expect(notice).toMatch(/held one of this gateway's secrets/);
    expect(reply).toBe("ab � [redacted] [redacted]");
    expect(summary).toMatch(/· \[redacted\]$/);
    expect(JSON.stringify(await shared.turns({ limit: 1 }))).not.toMatch(/very|\\u0000|\\ud[89a-f]/);
  });
});

describe("progress", () => {
  test("a quick turn shows none", async () => {
    const { chat } = await start({ agents: { agent: scripted(tool("ls"), text("done")) } });
    expect(await chat.turn("hello")).toHaveLength(2);
  });

  test("a long turn shows typing and one quiet message, which ends up with the latest tool calls", async () => {
    const chat = testChat();
    const shown = async () => {
      await chat.next(/^Bash: npm test$/);
      return tool("step\n0");
    };
    const later = Array.from({ length: 2000 }, (_, index) => tool(`step ${index + 1}`));
    await start({ chat, agents: { agent: scripted(tool("npm test"), shown, ...later, text("done")) } });
    await chat.turn("hello");
    await chat.next(/^… 1992 earlier\nBash: step 1991\n[\s\S]*Bash: step 2000$/);
    expect(chat.sent).toMatchObject([
      { silent: true, edits: 1 },
      { text: "done" },
      { text: expect.stringMatching(/2002 tools/), edits: 0 },
    ]);
    expect(chat.typing).toContain(OWNER);
  });

  test("a progress message that hangs does not delay the reply", async () => {
    const chat = testChat();
    const hanging = new Promise((resolve) => {
      chat.beforeSend = (_to, { text: sent }) =>
        sent.text.startsWith("Bash") ? new Promise(() => resolve(text("done"))) : undefined;
    });
    await start({ chat, agents: { agent: scripted(tool("ls"), () => hanging) } });
    expect((await chat.turn("hello"))[0]).toBe("done");
  });
});
