import { PlatformError } from "@coffer/channel-core";
import { describe, expect, test } from "vitest";
import { testChat } from "./support/chat.ts";
import { driven } from "./support/driven-agent.ts";
import { start } from "./support/harness.ts";

/** The test chat's files hold their own reference, so this "sound" is its transcript. */
const voice = (words) => ({ audio: { ref: words, name: "voice.ogg" }, unreadable: "voice note" });
const transcriber = async ({ content }) => Buffer.from(content).toString();
const never = () => new Promise(() => {});

describe("a voice note", () => {
  test("is shown back and run as a prompt, never as a command", async () => {
    const { chat } = await start({ transcriber });
    expect((await chat.turn("", voice("/new"))).slice(0, 2)).toEqual(["🎤 “/new”", "echo: /new"]);
  });

  test("is not taken for the rest of an album", async () => {
    const { chat } = await start({ transcriber });
    await chat.say("look", { more: { waitMs: 500 } });
    await chat.say("", voice("and listen"));
    await chat.next(/^echo: and listen/);
  });

  test("answers a question, and approves nothing", async () => {
    const agent = driven();
    const { chat, audit } = await start({ transcriber, agents: { agent: agent.provider } });
    await chat.say("go");
    const { owner } = (await agent.started(1)).request;
    const answer = owner.ask({ text: "Which?", options: [{ label: "Red" }, { label: "Green" }] });
    await chat.next(/^Which/);
    await chat.say("", voice("2."));
    expect(await answer).toBe("Green");
    void owner.approve({ tool: "Bash", detail: "git push" });
    await chat.next(/asks to use/);
    for (const words of ["Yes.", "/approve", "/approve always"]) await chat.say("", voice(words));
    await chat.say("/status");
    await chat.next(/waiting for you[\s\S]*Queue: 2/);
    expect(await audit("APPROVAL_DECIDED")).toEqual([]);
  });

  test("survives a crash during its transcription, in order with what followed", async () => {
    const { chat, connection, shared } = await start({ transcriber: never });
    await chat.say("", voice("first"));
    await chat.say("second");
    await connection.kill();
    const after = await start({ shared, transcriber });
    await after.chat.next(/^echo: second/);
    expect(
      after.chat
        .texts()
        .filter((text) => /^(echo|🎤)/.test(text))
        .sort(),
    ).toEqual(["echo: first", "echo: second", "🎤 “first”"]);
    expect(after.chat.texts().find((text) => text.startsWith("echo"))).toBe("echo: first");
  });

  test("does not keep /stop waiting", async () => {
    const { chat } = await start({ transcriber: never });
    await chat.say("", voice("first"));
    await chat.say("/stop");
    await chat.next(/transcription was stopped/);
  });

  test.each([
    [undefined, /transcription:/],
    [async () => " \n", /no speech|no words|nothing/i],
    [() => Promise.reject(new Error("the model is away")), /the model is away/],
  ])("that cannot be transcribed gets a notice and runs nothing (%#)", async (transcriber, notice) => {
    const { chat, audit } = await start({ transcriber });
    expect(await chat.ask("", voice("words"))).toMatch(notice);
    expect(await audit("TURN_STARTED")).toEqual([]);
  });
});

describe("the language", () => {
  test("is the person's choice, then their app's, then the channel's", async () => {
    const { chat } = await start({ channel: { language: "zh" } });
    const speaks = async (language) =>
      /^New conversation/.test(await chat.ask("/new", { language })) ? "en" : "zh";
    expect([await speaks("fr"), await speaks("en-GB"), await speaks("zh-Hans")]).toEqual(["zh", "en", "zh"]);
    await chat.ask("/language English");
    expect(await speaks("zh-Hans")).toBe("en");
    await chat.ask("/language default");
    expect(await speaks("zh-Hans")).toBe("zh");
  });

  test("holds for summaries, unreadable content and a platform's refusals", async () => {
    const chat = testChat();
    await start({ chat });
    const refusal = new PlatformError({ kind: "refused" }, { en: "Too rude.", zh: "内容被拒绝。" });
    chat.beforeSend = async (_to, { text }) => {
      if (text.text.startsWith("echo")) throw refusal;
    };
    await chat.say("你好", { language: "zh" });
    await chat.next(/^✅ 完成/);
    await chat.next(/未能送达：内容被拒绝。/);
    expect(await chat.ask("", { unreadable: "sticker" })).toMatch(/^无法读取表情贴纸/);
    for (const command of [
      "help",
      "status",
      "usage",
      "agent",
      "model",
      "history",
      "skills",
      "diff",
      "timezone",
      "background",
    ])
      expect(await chat.ask(`/${command}`)).not.toMatch(
        command === "help" ? /– [A-Z]/ : /[a-z]{2} [a-z]+ [a-z]{2}/,
      );
  });

  test("/timezone keeps a zone however it is typed, and refuses others", async () => {
    const { chat } = await start();
    await chat.ask("/timezone  shanghai.");
    expect(await chat.ask("/timezone Mars")).toMatch(/^There is no time zone/);
    expect(await chat.ask("/timezone")).toContain("Asia/Shanghai");
  });
});
