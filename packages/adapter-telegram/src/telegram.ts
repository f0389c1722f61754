import { type ChannelAdapter, checkKeys } from "@coffer/channel-core";
import { HttpClient } from "@coffer/http";
import { DEFAULT_API_ROOT } from "./api/bot-client.ts";
import { clientOver } from "./api/transport.ts";
import { Intake } from "./inbound/intake.ts";
import { Poller } from "./inbound/polling.ts";
import { STAND_INS } from "./inbound/read-update.ts";
import { WebhookReceiver } from "./inbound/webhook.ts";
import { checkOptions, type TelegramOptions } from "./options.ts";
import { followingMoves } from "./outbound/destination.ts";
import { menu } from "./outbound/menu.ts";
import { sending } from "./outbound/sending.ts";
import { setup, webhookWarning } from "./setup.ts";

/** Long enough that the next reply seldom needs a new TLS handshake. */
const KEEP_ALIVE_MS = 50_000;

/**
 * An adapter for a Telegram bot that Coffer has to itself. It connects to nothing until it is used.
 * Throws `INVALID_OPTION`, without repeating the value, for an option that cannot be right.
 *
 * ```ts
 * const channels = { home: { adapter: telegram({ token }) } };
 * ```
 */
export function telegram(options: TelegramOptions): ChannelAdapter {
  checkKeys(options, "telegram's options", ["token", "apiRoot", "webhook", "proxy", "environment"]);
  const { token, apiRoot = DEFAULT_API_ROOT, proxy, webhook } = checkOptions(options);
  if (webhook) checkKeys(webhook, "telegram's webhook", ["url", "secret"]);
  const http = new HttpClient({ proxy, environment: options.environment, keepAliveMs: KEEP_ALIVE_MS });
  const client = clientOver(http, token, apiRoot);
  const intake = new Intake(client);
  const receiver = webhook && new WebhookReceiver(client, intake, webhook);
  const source = receiver ?? new Poller(client, intake);

  return {
    ...sending(
      client,
      followingMoves((from, to) => intake.host?.chatMoved(from, to)),
    ),
    async listen(host, signal) {
      intake.host = host;
      try {
        await source.listen(host, signal);
      } finally {
        // Also after a failure: when one connection has stalled, the idle ones are likely to be dead too.
        http.release();
      }
    },
    standInSenders: STAND_INS,
    menu: menu(client),
    setup: setup(client, (info) => webhookWarning(info, webhook?.url)),
    ...(receiver && { webhook: { handle: receiver.handle } }),
  };
}
