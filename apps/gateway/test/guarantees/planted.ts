import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { scriptedClaudeCode, scriptedCodex } from "@coffer/testkit/agents";
import { startScriptedModel } from "@coffer/testkit/model";
import { startTestPostgres } from "@coffer/testkit/postgres";
import { startSeaTalkSimulator } from "@coffer/testkit/seatalk";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { onTestFinished } from "vitest";
import { probePlugin, scratchGateway } from "../support.ts";

/** A gateway with every kind of secret in it: in the config, in `.env` and in its environment. */
export async function plantSecrets() {
  const [postgres, tattler] = [await startTestPostgres(), await startTattler()];
  const secrets = {
    botToken: "7000000001:planted-bot-token_0123456789abcdefgh",
    otherBotToken: "7000000002:planted-other-token_0123456789abcdef",
    webhookSecret: "planted-webhook-secret",
    proxyPassword: "planted-proxy/pass+word",
    appSecret: "planted-app-secret",
    signingSecret: "planted-signing-secret",
    modelKey: "planted-model-key",
    claudeKey: "planted-claude-key",
    codexKey: "planted-codex-key",
    crasherKey: "planted-crasher-key",
    pluginPassword: "planted-plugin-password",
    unusedKey: "planted-unused-key",
    adminToken: "planted-admin-token-0123456789abcdef",
    databaseUrl: postgres.url,
  };
  const { appSecret, signingSecret, botToken } = secrets;
  const telegram = await startTelegramSimulator({ token: botToken, webhook: true });
  const seatalk = await startSeaTalkSimulator({ mode: "callback", appSecret, signingSecret });
  const model = await startScriptedModel();
  onTestFinished(() => Promise.all([postgres, telegram, seatalk, model].map((part) => part.close())));

  const gateway = scratchGateway({
    env: { COFFER_ADMIN_TOKEN: secrets.adminToken, COFFER_DATABASE_URL: postgres.url, BOT: botToken },
  });
  const variables = { APP: appSecret, MODEL: secrets.modelKey, OPENAI_API_KEY: secrets.unusedKey };
  gateway.write(
    ".env",
    Object.entries(variables)
      .map((pair) => pair.join("="))
      .join("\n"),
  );
  const variable = (name) => `\${${name}}`;
  const withEnv = (launch, env) => ({ ...launch, env: { ...launch.env, ...env } });
  const crasher = gateway.write(
    "../crasher",
    '#!/bin/sh\necho "Cannot sign in with $CRASHER_KEY" >&2\nexit 3\n',
    0o755,
  );
  const proxy = tattler.url.replace("//", `//coffer:${encodeURIComponent(secrets.proxyPassword)}@`);
  const config = {
    log_level: "debug",
    plugins: [probePlugin],
    channels: {
      home: {
        ...telegram.channelConfig,
        token: variable("BOT"),
        webhook_secret: secrets.webhookSecret,
        pacing: false,
      },
      work: { ...seatalk.channelConfig, app_secret: variable("APP"), pacing: false },
      quoted_token: { type: "telegram", token: secrets.otherBotToken, api_root: tattler.url },
      quoted_proxy: { type: "telegram", token: "7000000003:unimportant-token", api_root: tattler.url, proxy },
      quoted_secret: { ...seatalk.channelConfig, app_id: "other-app", api_root: tattler.url },
      careless: { type: "probe", password: secrets.pluginPassword },
      unbuildable: { type: "probe", password: secrets.pluginPassword, fault: "create" },
    },
    agents: {
      builtin: { type: "builtin", model: "fast" },
      claude_code: {
        type: "claude_code",
        permissions: "allow",
        ...withEnv(scriptedClaudeCode(model.url, gateway.directory), {
          ANTHROPIC_API_KEY: secrets.claudeKey,
        }),
      },
      codex: {
        type: "codex",
        permissions: "allow",
        ...withEnv(scriptedCodex(model.url, gateway.directory), { SCRIPTED_API_KEY: secrets.codexKey }),
      },
      crasher: { type: "acp", command: crasher, env: { CRASHER_KEY: secrets.crasherKey } },
    },
    models: {
      fast: {
        api: "openai-compatible",
        base_url: `${model.url}/v1`,
        model: "small",
        api_key: variable("MODEL"),
      },
    },
  };
  gateway.configure(config);
  return { secrets, config, gateway, postgres, telegram, seatalk, model, tattler };
}

/** A platform, and a proxy, that refuses each request by quoting all of it. */
async function startTattler() {
  const quotes = [];
  const quote = (request, body) => {
    const login = Buffer.from(request.headers["proxy-authorization"]?.slice("Basic ".length) ?? "", "base64");
    quotes.push(`Refused ${request.url} ${body} ${login} ${request.headers["proxy-authorization"] ?? ""}`);
    return quotes.at(-1);
  };
  const server = createServer(async (request, response) => {
    const message = quote(request, await text(request));
    response
      .writeHead(400)
      .end(JSON.stringify({ ok: false, error_code: 400, description: message, code: 2, message }));
  });
  server.on("connect", (request, socket) =>
    socket.on("error", () => {}).end(`HTTP/1.1 407 ${quote(request, "")}\r\n\r\n`),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, quotes };
}
