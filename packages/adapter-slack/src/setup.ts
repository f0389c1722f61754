import { errorMessage, type Finding } from "@coffer/channel-core";
import type { Client } from "./api/client.ts";
import { addScopeAdvice } from "./api/failures.ts";

const CONVERSATION_KINDS = ["im", "mpim", "channels", "groups"];
/** Messages or files would go missing without any one of these. */
const ESSENTIAL_SCOPES = [
  ...["chat:write", "users:read", "files:read", "files:write"],
  ...CONVERSATION_KINDS.map((kind) => `${kind}:history`),
];
/** The command itself, and the check that the bot is in the conversation where it was typed. */
const SLASH_COMMAND_SCOPES = ["commands", ...CONVERSATION_KINDS.map((kind) => `${kind}:read`)];

const MANIFEST = {
  display_information: { name: "Coffer" },
  features: {
    app_home: { messages_tab_enabled: true, messages_tab_read_only_enabled: false },
    bot_user: { display_name: "Coffer", always_online: true },
    slash_commands: [{ command: "/coffer", description: "Run a Coffer command", usage_hint: "help" }],
  },
  oauth_config: { scopes: { bot: [...ESSENTIAL_SCOPES, ...SLASH_COMMAND_SCOPES] } },
  settings: {
    event_subscriptions: { bot_events: CONVERSATION_KINDS.map((kind) => `message.${kind}`) },
    interactivity: { is_enabled: true },
    socket_mode_enabled: true,
  },
};

/** Opens Slack's form for a new app, with everything filled in. */
export const NEW_APP_LINK: string = `https://api.slack.com/apps?new_app=1&manifest_json=${encodeURIComponent(JSON.stringify(MANIFEST))}`;

/** It asks for a socket's address but opens none, since that would take events from a running gateway. */
export async function check(client: Client, signal: AbortSignal): Promise<Finding[]> {
  const { appToken } = client.settings;
  try {
    const { name, teamName, scopes } = await client.identify(signal);
    if (appToken) await client.call("apps.connections.open", {}, signal, appToken);
    const way = appToken
      ? "Events come over Socket Mode."
      : "The app's request URLs must lead to this channel's webhook.";
    const lacking = (wanted: string[], level: Finding["level"], effect: string): Finding[] => {
      const missing = wanted.filter((scope) => scopes && !scopes.includes(scope));
      return missing.length > 0
        ? [{ level, message: `${effect} ${addScopeAdvice(missing.join(", "))}` }]
        : [];
    };
    return [
      { level: "ok", message: `Slack knows the bot as @${name} in ${teamName}. ${way}` },
      ...lacking(ESSENTIAL_SCOPES, "error", "Some messages or files cannot get through."),
      ...lacking(
        SLASH_COMMAND_SCOPES,
        "warning",
        "/coffer will not work everywhere, although ! commands will.",
      ),
    ];
  } catch (error) {
    if (signal.aborted) throw error;
    return [{ level: "error", message: errorMessage(error) }];
  }
}
