import { CofferError } from "@coffer/agent-registry";
import { redactor, type Switchboard } from "@coffer/channel-core";
import { Hono } from "hono";
import manifest from "../../package.json" with { type: "json" };
import type { Config } from "../config/load-config.ts";
import { announceGateway, claimHome, type RunningGateway, updateAddress } from "../home/claim.ts";
import type { Home } from "../home/home.ts";
import { noteServer } from "../home/last-database.ts";
import { noteStart } from "../home/since-backup.ts";
import { type Assembly, assemble } from "./assemble.ts";
import { type Handler, listen } from "./listener.ts";
import { createLogger, type Logger, logEvents } from "./logger.ts";
import { prepare } from "./prepare.ts";
import { startRetention } from "./retention.ts";
import { stopRequest } from "./stop-request.ts";

/** A gateway that has started. */
export interface Gateway extends Assembly {
  readonly address: RunningGateway;
  readonly config: Config;
  readonly logger: Logger;
  /** Resolves when a signal asks it to stop. */
  readonly stopped: Promise<void>;
}

/** Starts the gateway, keeps it running until `use` settles, and stops it. */
export async function runGateway(
  home: Home,
  { quiet }: { readonly quiet: boolean },
  use: (gateway: Gateway) => Promise<void>,
): Promise<void> {
  const claim = await claimHome(home);
  if ("gateway" in claim) {
    throw new CofferError(
      "ALREADY_RUNNING",
      `A gateway is already running in ${home.root} (process ${claim.gateway.pid}). Stop it first, or set COFFER_HOME to another directory.`,
    );
  }

  const stopped = stopRequest();
  const undo: (() => unknown)[] = [claim.release];
  try {
    const config = await prepare(home);
    let redact = redactor(config.secrets);
    const logger = await createLogger(quiet ? "silent" : config.log_level, (line) => redact(line));
    for (const path of config.exposed)
      logger.warn({ path }, "Other users can read this, and its mode cannot be changed");
    // A promise that one plugin forgets must not end every channel.
    process.on("unhandledRejection", (err) => logger.error({ err }, "Unhandled rejection"));
    process.on("uncaughtExceptionMonitor", (err) => logger.error({ err }, "Uncaught exception"));

    let stopRetention = (): void => {};
    const assembly = assemble(home, config, (fields) => logger.child(fields), {
      onSecrets(secrets) {
        redact = redactor(secrets);
      },
      onRetention(retention) {
        stopRetention();
        stopRetention = startRetention(store, retention, logger);
      },
      async serveWebhooks() {
        if (address.webhooksUrl) return;
        address.webhooksUrl = await serve("webhooks", webhooks(switchboard));
        updateAddress(home, address);
      },
    });
    const { api, store, switchboard, needsWebhooks } = assembly;
    logEvents(switchboard, logger);

    // The ports are taken first, so that one in use fails before anything has started. Requests wait.
    let open = (): void => {};
    const opened = new Promise<void>((resolve) => {
      open = resolve;
    });
    const serve = async (key: "admin" | "webhooks", handler: Handler): Promise<string> => {
      const listener = await listen(key, config[key], (request, env) =>
        opened.then(() => handler(request, env)),
      );
      undo.push(listener.close);
      return listener.url;
    };
    const address: RunningGateway & { webhooksUrl?: string } = {
      version: manifest.version,
      pid: process.pid,
      adminUrl: await serve("admin", api.fetch),
      webhooksUrl: needsWebhooks ? await serve("webhooks", webhooks(switchboard)) : undefined,
    };

    // Making a database, or reaching one, can take a while. Until then there is nothing to stop in order.
    const ready = await Promise.race([store.ready().then(() => true), stopped.then(() => false)]);
    if (!ready) return;
    undo.push(assembly.close);
    if (config.database) noteServer(home);
    noteStart(home);
    await switchboard.start();
    stopRetention = startRetention(store, config.retention, logger);
    undo.push(() => stopRetention());
    open();
    undo.push(await announceGateway(home, address));
    await use({ ...assembly, address, config, logger, stopped });
  } finally {
    for (const step of undo.reverse()) await step();
  }
}

function webhooks(switchboard: Switchboard): Handler {
  return new Hono({ strict: false })
    .post("/hooks/:channel", ({ req }) => switchboard.webhook(req.param("channel"), req.raw))
    .all("/triggers/:name", ({ req }) => switchboard.trigger(req.param("name"), req.raw)).fetch;
}
