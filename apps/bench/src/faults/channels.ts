import type { ChatPlatform } from "@coffer/testkit";
import { startDiscordSimulator } from "@coffer/testkit/discord";
import { startFeishuSimulator } from "@coffer/testkit/feishu";
import { startSeaTalkSimulator } from "@coffer/testkit/seatalk";
import { startSlackSimulator } from "@coffer/testkit/slack";
import { startTelegramSimulator } from "@coffer/testkit/telegram";

/** A simulator, with the controls that only some of them have. */
export interface Platform extends ChatPlatform {
  reordered?(act: () => void): void;
  withoutEvents?(act: () => void): void;
  expireSession?(): void;
}

/** One way of receiving, and what its platform does that the run must know of. */
export interface Way {
  start(): Promise<Platform>;
  readonly takesWebhooks?: true;
  /** Each event is retried by itself, so one can pass another that is not yet acknowledged. */
  readonly unordered?: true;
  /** What was said during a gap is read from the chat's history. */
  readonly hasHistory?: true;
  /** A send carries a key, so no message may ever come twice. */
  readonly dropsRepeats?: true;
  /** A file and its caption are one message. */
  readonly hasCaptions?: true;
  /** The app cuts a long paste into several messages. */
  readonly cutsPastes?: true;
}

// The real platforms give up on an event. These insist, so that every message is owed an outcome.
const INSISTENT = { retryDelaysMs: Array<number>(5000).fill(200) };
const TELEGRAM = { hasCaptions: true, cutsPastes: true } as const;
const SLACK = { hasCaptions: true, hasHistory: true, unordered: true } as const;

/** Every way of receiving, by the name of its channel. */
export const WAYS: Readonly<Record<string, Way>> = {
  "telegram-polling": { ...TELEGRAM, start: () => startTelegramSimulator({ logCalls: false }) },
  "telegram-webhook": {
    ...TELEGRAM,
    takesWebhooks: true,
    start: () => startTelegramSimulator({ logCalls: false, webhook: true, webhookRetryMs: 10 }),
  },
  "seatalk-socket": { unordered: true, start: () => startSeaTalkSimulator({ mode: "socket", ...INSISTENT }) },
  "seatalk-callback": {
    takesWebhooks: true,
    start: () => startSeaTalkSimulator({ mode: "callback", ...INSISTENT }),
  },
  "slack-socket": { ...SLACK, start: () => startSlackSimulator({ mode: "socket", ...INSISTENT }) },
  "slack-events": {
    ...SLACK,
    takesWebhooks: true,
    start: () => startSlackSimulator({ mode: "events", ...INSISTENT }),
  },
  discord: {
    hasCaptions: true,
    hasHistory: true,
    dropsRepeats: true,
    start: () => startDiscordSimulator({ logCalls: false }),
  },
  feishu: {
    hasHistory: true,
    unordered: true,
    dropsRepeats: true,
    start: () => startFeishuSimulator({ logCalls: false, ...INSISTENT }),
  },
};
