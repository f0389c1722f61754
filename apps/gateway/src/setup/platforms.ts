/** One of a channel's keys, and the variable that holds its value. */
export interface Field {
  readonly key: string;
  readonly variable: string;
  /** Without a question, it is used only where its variable is already set. */
  readonly question?: string;
  readonly optional?: boolean;
}

/** What `coffer init` asks for one chat app. */
export interface Platform {
  readonly label: string;
  readonly guide: string;
  readonly fields: readonly Field[];
}

export const PLATFORMS = {
  telegram: {
    label: "Telegram",
    guide: "In Telegram, send /newbot to @BotFather. It answers with your bot's token.",
    fields: [
      { key: "token", variable: "TELEGRAM_BOT_TOKEN", question: "Bot token" },
      { key: "api_root", variable: "TELEGRAM_API_ROOT", optional: true },
    ],
  },
  seatalk: {
    label: "SeaTalk",
    guide: "On the SeaTalk Open Platform, create an app with the Bot capability and open its credentials.",
    fields: [
      { key: "app_id", variable: "SEATALK_APP_ID", question: "App ID" },
      { key: "app_secret", variable: "SEATALK_APP_SECRET", question: "App secret" },
      {
        key: "signing_secret",
        variable: "SEATALK_SIGNING_SECRET",
        question: "Signing secret (leave it empty to take events by WebSocket, with no public address)",
        optional: true,
      },
      { key: "api_root", variable: "SEATALK_API_ROOT", optional: true },
      { key: "socket_url", variable: "SEATALK_SOCKET_URL", optional: true },
    ],
  },
} as const satisfies Record<string, Platform>;

export type PlatformType = keyof typeof PLATFORMS;
