import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { webChat } from "@coffer/adapter-web";
import { createAdminApi } from "@coffer/admin-api";
import { type AdminClient, createAdminClient, WEB_CHAT_CHANNEL } from "@coffer/admin-api/client";
import { createSwitchboard, type Switchboard } from "@coffer/channel-core";
import type { PostgresStore } from "@coffer/state-store";
import type { Home } from "../home/home.ts";
import { noteUnpaired } from "../home/since-backup.ts";
import { type LoggerFor, needsWebhooks } from "./build-parts.ts";
import { chooseStore, homeDatabase } from "./database.ts";
import { buildParts, type Parts } from "./parts.ts";
import { type Prepared, prepare } from "./prepare.ts";
import {
  changedKeys,
  explainRefusal,
  keysNeedingRestart,
  type Reloaded,
  type Reloading,
  refuseBroken,
} from "./reload.ts";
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

export function assemble(
  home: Home,
  config: Prepared,
  loggerFor: LoggerFor,
  reloading?: Reloading,
): Assembly {
  const logger = loggerFor({});
  const store = chooseStore(home, config.database, logger);
  const chat = webChat({
    directory: join(dirname(home.workspace), "chat-files"),
    keepMs: config.retention.transcripts,
  });
  const { token } = config;
  const changeable = (from: Prepared, { agents, channels }: Parts) => ({
    agents,
    channels: { ...channels, [WEB_CHAT_CHANNEL]: { adapter: chat } },
    triggers: from.triggers,
    repositories: from.repositories,
    transcriber: buildTranscriber(from),
    secrets: from.secrets,
  });
  let current = { config, parts: buildParts(config, home, loggerFor) };
  let { secrets } = config;

  async function applyConfig({ onSecrets, onRetention, serveWebhooks }: Reloading): Promise<Reloaded> {
    const next = await prepare(home);
    // From here on an error or a log line could quote one of the new ones.
    secrets = [...new Set([...secrets, ...next.secrets])];
    onSecrets(secrets);
    const parts = buildParts(next, home, loggerFor, current.parts);
    await refuseBroken(current.parts, parts);
    if (needsWebhooks(next, parts.channels)) await serveWebhooks();
    await switchboard.reconfigure(changeable(next, parts));
    const changed = changedKeys(current.config, next);
    if (changed.includes("retention")) onRetention(next.retention);
    current = { config: next, parts };
    logger.info({ changed }, "Reloaded the config");
    return { changed, needsRestart: keysNeedingRestart(config, next) };
  }
  let lastReload: Promise<unknown> = Promise.resolve();
  function reload(hooks: Reloading): Promise<Reloaded> {
    const result = lastReload.then(() => applyConfig(hooks)).catch(explainRefusal);
    lastReload = result.catch(() => {});
    return result;
  }

  const switchboard = createSwitchboard({
    ...changeable(config, current.parts),
    store,
    commands: config.catalogue.commands,
    workspace: home.workspace,
    memberWorkspaces: join(dirname(home.workspace), "members"),
    spool: join(dirname(home.workspace), "outbox"),
    logger,
  });
  switchboard.on("unpaired", ({ peer }) => noteUnpaired(home, peer.id));
  const api = createAdminApi({
    switchboard,
    audit: store.audit,
    database: homeDatabase(home, Boolean(config.database), store, switchboard),
    token,
    secrets: () => secrets,
    reload: reloading && (() => reload(reloading)),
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
    needsWebhooks: needsWebhooks(config, current.parts.channels),
    async close() {
      try {
        await switchboard.stop();
      } finally {
        await store.close();
      }
    },
  };
}
