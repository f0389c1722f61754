import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type AdapterHost, type ChannelAdapter, CofferError } from "@coffer/channel-core";
import type { Api, Context, NextFunction } from "grammy";
import { BotClient, DEFAULT_API_ROOT, throughGrammy } from "./api/bot-client.ts";
import { openLikeGrammy } from "./api/open-like-grammy.ts";
import { Intake } from "./inbound/intake.ts";
import { STAND_INS } from "./inbound/read-update.ts";
import { followingMoves } from "./outbound/destination.ts";
import { sending } from "./outbound/sending.ts";
import { setup } from "./setup.ts";

/** An adapter that is fed by a grammY bot of your own. */
export interface GrammyAdapter extends ChannelAdapter {
  /**
   * Offers each update to Coffer and returns once it is stored. It waits out a database outage.
   * Whatever is not Coffer's goes on to `next`, as does everything while the channel is disabled or stopped.
   */
  readonly middleware: (context: Context, next: NextFunction) => Promise<void>;
}

/** How long the bot's first updates are held for a switchboard that is still starting. */
const START_GRACE_MS = 10_000;

/**
 * Joins a bot that you already run. Calls go through `bot.api`, with its transformers and its proxy.
 * Polling, the webhook and the command menu stay yours.
 */
export function grammyAdapter(bot: { readonly api: Api }): GrammyAdapter {
  if (!bot?.api) {
    throw new CofferError(
      "INVALID_OPTION",
      "grammyAdapter() takes a grammY Bot. For a token, use telegram().",
    );
  }
  const client = new BotClient({
    token: bot.api.token,
    apiRoot: bot.api.options?.apiRoot ?? DEFAULT_API_ROOT,
    invoke: throughGrammy(bot.api),
    open: openLikeGrammy(bot.api.options),
  });
  const intake = new Intake(client);
  const started = new AbortController();
  let grace: Promise<void> | undefined;
  let attached: { readonly host: AdapterHost; readonly signal: AbortSignal } | undefined;

  return {
    ...sending(
      client,
      followingMoves((from, to) => intake.host?.chatMoved(from, to)),
    ),
    sharesBot: true,
    setup: setup(client),
    standInSenders: STAND_INS,
    attach(host, signal) {
      attached = { host, signal };
      intake.host = host;
      started.abort();
    },
    async listen(host, signal) {
      host.connected();
      if (!signal.aborted) await once(signal, "abort");
    },
    async middleware({ update, me }, next) {
      // Every update waits on the same promise, which keeps them in order.
      grace ??= sleep(START_GRACE_MS, undefined, { signal: started.signal }).catch(() => {});
      await grace;
      client.assumeMe(me);
      const { host, signal } = attached ?? {};
      const taken = host && signal && !signal.aborted && (await intake.take([update], host, signal));
      if (!taken) await next();
    },
  };
}
