import { join } from "node:path";
import { scriptedClaudeCode, scriptedCodex } from "@coffer/testkit/agents";
import { startDiscordSimulator } from "@coffer/testkit/discord";
import { startFeishuSimulator } from "@coffer/testkit/feishu";
import { testGateway } from "@coffer/testkit/gateway";
import { startScriptedModel } from "@coffer/testkit/model";
import { startSeaTalkSimulator } from "@coffer/testkit/seatalk";
import { startSlackSimulator } from "@coffer/testkit/slack";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { expect } from "vitest";

export const SUMMARY = /^(✅ done|❌ error|⏹ interrupted) · /;

export const PLATFORMS = {
  "Telegram by polling": () => startTelegramSimulator(),
  "Telegram by webhook": () => startTelegramSimulator({ webhook: true }),
  "SeaTalk by callback": () => startSeaTalkSimulator({ mode: "callback" }),
  "SeaTalk by WebSocket": () => startSeaTalkSimulator({ mode: "socket" }),
  "Slack by Socket Mode": () => startSlackSimulator({ mode: "socket" }),
  "Slack by signed events": () => startSlackSimulator({ mode: "events" }),
  Discord: () => startDiscordSimulator(),
  Feishu: () => startFeishuSimulator(),
};

/** The built gateway with the real CLIs, between a simulated platform and a scripted model. */
export async function openStage(startPlatform, extraConfig = {}) {
  const [platform, model] = await Promise.all([
    startPlatform(),
    startScriptedModel(undefined, { knowsModel: (name) => !name.startsWith("no-such") }),
  ]);
  const gateway = testGateway({ cli: join(import.meta.dirname, "../../dist/cli.js") });
  const compatible = (name) => ({ api: "openai-compatible", base_url: `${model.url}/v1`, model: name });
  gateway.configure({
    channels: { home: { ...platform.channelConfig, default_agent: "builtin", pacing: false } },
    agents: {
      claude_code: { type: "claude_code", ...scriptedClaudeCode(model.url, gateway.directory) },
      codex: { type: "codex", ...scriptedCodex(model.url, gateway.directory) },
      builtin: { type: "builtin", model: "fast" },
    },
    models: { fast: compatible("small-model"), smart: compatible("large-model") },
    ...extraConfig,
  });
  let lastId = 4241;

  const stage = {
    platform,
    model,
    gateway,
    workspace: join(gateway.home, "workspace"),
    /** How the bot's hints must spell a command. */
    prefix: platform.commandPrefix ?? "/",
    async start() {
      await gateway.start();
      const { signing_secret, webhook_url } = platform.channelConfig;
      if (signing_secret || webhook_url) platform.setWebhookUrl(gateway.webhookUrl("home"));
    },
    person: (extra = {}) => ({ id: `${++lastId}`, ...extra }),
    async code() {
      const init = { method: "POST", body: '{"add":true}', headers: { "content-type": "application/json" } };
      return (await (await gateway.fetch("/api/channels/home/pairing-codes", init)).json()).code;
    },
    /** Pairs one more owner, so that each test has a chat of its own. */
    async owner(place = {}, person = stage.person()) {
      const chat = chatOf(platform, person, place);
      expect(await chat.ask(`/pair ${await stage.code()}`)).toMatch(/^Paired/);
      return chat;
    },
    audit: async (query) => (await gateway.fetch(`/api/audit?limit=0&${query}`)).json(),
    async close() {
      await gateway.close();
      await Promise.all([platform.close(), model.close()]);
    },
  };
  return stage;
}

/** One person's view of one chat. A progress message is left out, since a busy machine decides if it shows. */
export function chatOf(platform, person, place = {}) {
  // Where a platform has no silent messages, it is known by the tools that the scripted model calls.
  const isProgress = ({ text, buttons, silent = /^(Bash|Shell|AskUserQuestion): /i.test(text) }) =>
    silent && buttons.length === 0 && /^\w+: /.test(text);
  const chat = {
    person,
    messages: () => platform.messages(place.group ?? person.id).filter((message) => !isProgress(message)),
    say: (text, options) => platform.say(person, text, { ...place, ...options }),
    async next(pattern, from = 0) {
      const texts = () =>
        chat
          .messages()
          .slice(from)
          .map(({ text }) => text);
      await expect.poll(texts).toContainEqual(expect.stringMatching(pattern));
      return chat
        .messages()
        .slice(from)
        .find(({ text }) => pattern.test(text));
    },
    /** Sends something and returns the first message after it that matches. */
    expecting(pattern, text, options) {
      const from = chat.messages().length;
      chat.say(text, options);
      return chat.next(pattern, from);
    },
    ask: async (text, options) => (await chat.expecting(/./, text, options)).text,
    /** Sends a prompt and returns all that follows, up to its summary. */
    async turn(text, options) {
      const from = chat.messages().length;
      await chat.expecting(SUMMARY, text, options);
      return chat
        .messages()
        .slice(from)
        .map((message) => message.text);
    },
  };
  return chat;
}
