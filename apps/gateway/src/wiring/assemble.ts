import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { webChat } from "@coffer/adapter-web";
import { createAdminApi } from "@coffer/admin-api";
import { type AdminClient, createAdminClient, WEB_CHAT_CHANNEL } from "@coffer/admin-api/client";
import { createSwitchboard, type Switchboard } from "@coffer/channel-core";
import type { PostgresStore } from "@coffer/state-store";
import type { Home } from "../home/home.ts";
import { noteUnpaired } from "../home/since-backup.ts";
import { buildAgents, buildChannels, type LoggerFor } from "./build-parts.ts";
import { chooseStore, homeDatabase } from "./database.ts";
import type { Prepared } from "./prepare.ts";
import { buildTranscriber } from "./transcriber.ts";

/** Every part, joined together, with nothing started or opened. */
export interface Assembly {
  readonly store: PostgresStore;
  readonly switchboard: Switchboard;
  readonly api: ReturnType<typeof createAdminApi>;
  /** Calls the API without a socket. */
  readonly client: AdminClient;
  readonly needsWebhooks: boolean;
  close(): Promise<void>;
}

export function assemble(home: Home, config: Prepared, loggerFor: LoggerFor): Assembly {
  const { token, secrets, repositories } = config;
  const logger = loggerFor({});
  const store = chooseStore(home, config.database, logger);
  const agents = buildAgents(config, home, loggerFor);
  const channels = buildChannels(config, loggerFor);
  const chat = webChat();
  const switchboard = createSwitchboard({
    store,
    agents,
    channels: { ...channels, [WEB_CHAT_CHANNEL]: { adapter: chat } },
    triggers: config.triggers,
    commands: config.catalogue.commands,
    workspace: home.workspace,
    memberWorkspaces: join(dirname(home.workspace), "members"),
    spool: join(dirname(home.workspace), "outbox"),
    ...(repositories.length > 0 && { repositories }),
    transcriber: buildTranscriber(config),
    secrets,
    logger,
  });
  switchboard.on("unpaired", ({ peer }) => noteUnpaired(home, peer.id));
  const api = createAdminApi({
    switchboard,
    audit: store.audit,
    database: homeDatabase(home, Boolean(config.database), store, switchboard),
    token,
    secrets,
    webChat: chat,
    logger,
    allowedHosts: config.admin.allowed_hosts,
    // The build puts them beside the bundle.
    consoleFiles: fileURLToPath(new URL("console", import.meta.url)),
  });
  return {
    store,
    switchboard,
    api,
    client: createAdminClient({ url: "http://localhost", token, fetch: (request) => api.fetch(request) }),
    needsWebhooks:
      Object.keys(config.triggers).length > 0 ||
      Object.values(channels).some(({ adapter }) => adapter.webhook),
    async close() {
      try {
        await switchboard.stop();
      } finally {
        await store.close();
      }
    },
  };
}
