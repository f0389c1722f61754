import type { IncomingMessage, ServerResponse } from "node:http";
import type { Fault } from "../chat-platform.ts";
import { createBotRecord } from "../simulation/bot-record.ts";
import { createFaultQueue } from "../simulation/fault-queue.ts";
import { sendJson, startLoopbackServer } from "../simulation/loopback-server.ts";
import { botMethods, type Method } from "./bot-methods.ts";
import { Chats } from "./chats.ts";
import { createFloodControl } from "./flood-control.ts";
import { LongPoll } from "./long-poll.ts";
import { messageMethods } from "./message-methods.ts";
import { readParameters } from "./parameters.ts";
import { peopleActions } from "./people.ts";
import type { TelegramCall, TelegramSimulator, TelegramSimulatorOptions } from "./telegram-simulator.ts";
import { UpdateQueue } from "./update-queue.ts";
import { WebhookDelivery } from "./webhook-delivery.ts";
import { badRequest, Refusal, tooManyRequests } from "./wire.ts";
import type { World } from "./world.ts";

const DEFAULT_TOKEN = "7000000001:simulated-secret_0123456789abcdefghi";
const BOT_USERNAME = "demo_bot";
const WEBHOOK_CONFIG = {
  webhook_url: "https://coffer.example/hooks/telegram",
  webhook_secret: "simulated-webhook-secret",
};
const ROUTE = /^\/(file\/)?bot([^/]+)\/([^?]*)(?:\?(.*))?$/;
const FAULT_SIDES = new Map<string, "send" | "receive">([
  ["getUpdates", "receive"],
  ["sendMessage", "send"],
  ["sendRichMessage", "send"],
  ["sendPhoto", "send"],
  ["sendDocument", "send"],
]);

/**
 * Starts a Telegram that refuses what the real one refuses, for one bot to call over HTTP.
 *
 * ```ts
 * const telegram = await startTelegramSimulator();
 * const config = { channels: { home: telegram.channelConfig } };
 * telegram.say({ id: "1001" }, "Hello");
 * await telegram.close();
 * ```
 */
export async function startTelegramSimulator(
  options: TelegramSimulatorOptions = {},
): Promise<TelegramSimulator> {
  const { token = DEFAULT_TOKEN } = options;
  const world: World = {
    bot: { id: Number.parseInt(token, 10), is_bot: true, first_name: "Demo", username: BOT_USERNAME },
    chats: new Chats(),
    // From the clock, so that a new simulator does not repeat the ids of the one before it.
    updates: new UpdateQueue(options.firstUpdateId ?? (Date.now() % 1_000_000_000) + 1),
    record: createBotRecord(),
    files: new Map(),
    openTaps: new Map(),
    privacyMode: options.privacyMode ?? false,
  };
  const faults = createFaultQueue();
  const polls = new LongPoll(world.updates);
  const webhook = new WebhookDelivery(world.updates, faults, options.webhookRetryMs ?? 100);
  world.updates.onDue = (entry) => (webhook.isActive ? webhook.deliver(entry) : polls.wake());

  const methods = new Map<string, { name: string; run: Method }>(
    Object.entries<Method>({
      ...botMethods(world, polls, webhook),
      ...messageMethods(world, options.floodLimits ? createFloodControl() : () => {}),
    }).map(([name, run]) => [name.toLowerCase(), { name, run }]),
  );
  const calls: TelegramCall[] = [];
  let revoked = false;

  async function handle(request: IncomingMessage, body: Buffer, response: ServerResponse): Promise<void> {
    const [, isFile, givenToken, path = "", query] = ROUTE.exec(request.url ?? "") ?? [];
    try {
      if (givenToken === undefined) throw new Refusal(404, "Not Found");
      if (revoked || givenToken.replace(/%3A/i, ":") !== token) throw new Refusal(401, "Unauthorized");
      if (isFile) return serveFile(world, path, response);
      const method = methods.get(path.toLowerCase());
      if (!method) throw Object.assign(new Refusal(404, "Not Found: method not found"), { violation: true });

      const parameters = readParameters(query, request.headers["content-type"] ?? "", body);
      if (options.logCalls !== false) calls.push({ method: method.name, parameters, at: Date.now() });
      const side = FAULT_SIDES.get(method.name);
      const fault = side && faults.take(side);
      if (fault && fault.kind !== "lost-response") return strike(fault, response);
      const result = await method.run(parameters, response);
      if (fault) response.destroy();
      else sendJson(response, 200, { ok: true, result });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { code, message, parameters } = error;
      if (error.violation) world.record.addViolation(`${path}: ${message}`);
      sendJson(response, code, { ok: false, error_code: code, description: message, parameters });
    }
  }

  const server = await startLoopbackServer(handle, options.port);
  return {
    ...peopleActions(world),
    ...world.record.view,
    ...faults.controls,
    token,
    apiRoot: server.url,
    backdates: true,
    get botUsername() {
      return String(world.bot.username);
    },
    renameBot(username) {
      world.bot = { ...world.bot, username };
    },
    channelConfig: { type: "telegram", token, api_root: server.url, ...(options.webhook && WEBHOOK_CONFIG) },
    setWebhookUrl(url) {
      webhook.forwardTo = url;
    },
    setPrivacyMode(on) {
      world.privacyMode = on;
    },
    isPolling: () => polls.isWaiting,
    unansweredTaps: () => world.openTaps.size,
    calls: (method) => calls.filter((call) => method === undefined || call.method === method),
    cutConnections() {
      server.cutConnections();
      webhook.cutConnections();
    },
    revokeCredentials() {
      revoked = true;
      polls.refuse(new Refusal(401, "Unauthorized"));
      webhook.remove();
    },
    close() {
      webhook.remove();
      return server.close();
    },
  };
}

function serveFile(world: World, path: string, response: ServerResponse): void {
  const content = world.files.get(path.replace("files/", ""));
  if (!content) throw new Refusal(404, "Not Found");
  world.record.countDownload();
  response.writeHead(200, { "content-length": content.length }).end(content);
}

function strike(fault: Fault, response: ServerResponse): void {
  if (fault.kind === "rate-limit") throw tooManyRequests(fault.seconds);
  if (fault.kind === "refusal") throw badRequest("the call is refused");
  // Telegram's front end answers an outage with a page, not with JSON.
  if (fault.kind === "server-error") response.writeHead(502).end("<html><h1>502 Bad Gateway</h1></html>");
  if (fault.kind === "reset") response.destroy();
}
