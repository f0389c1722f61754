import { CofferError, errorMessage } from "@coffer/channel-core";
import type pg from "pg";
import { fieldOf } from "../errors.ts";
import type { TlsSettings } from "./tls-settings.ts";

const NO_TLS = /not support SSL/;

/** Clients that follow a URL's TLS settings. */
export interface TlsClients {
  readonly Client: typeof pg.Client;
  /** Runs the first work on the server, once for each way to connect that the server turns down. */
  firstContact<Result>(work: () => Promise<Result>): Promise<Result>;
}

/**
 * A pg client cannot connect twice, so it cannot fall back as libpq does. Instead, when the server turns one
 * way down, the clients that follow take the other. That also follows a server whose rules change later.
 */
export function tlsClients(
  Base: typeof pg.Client,
  { url, choices, channelBinding }: TlsSettings,
): TlsClients {
  // Over a Unix socket, libpq ignores sslmode.
  const ways = new Base({ connectionString: url, ssl: {} }).host.startsWith("/") ? [false] : choices;
  let current = 0;

  class Client extends Base {
    constructor(config?: string | pg.ClientConfig) {
      const way = current;
      const enableChannelBinding = channelBinding !== "disable";
      super({ ...(config as pg.ClientConfig), ssl: ways[way], enableChannelBinding });
      const { connection } = this;
      const onRefusal = (error: unknown): void => {
        if (isWrongWay(error)) current = (way + 1) % ways.length;
      };
      connection.on("error", onRefusal).on("errorMessage", onRefusal);
      this.once("connect", () => connection.off("error", onRefusal).off("errorMessage", onRefusal));
      if (channelBinding === "require") requireChannelBinding(connection);
    }
  }

  async function firstContact<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (first) {
      if (ways.length === 1 || !isWrongWay(first)) throw first;
      return work().catch((second: unknown) => {
        throw isWrongWay(second) && !NO_TLS.test(errorMessage(first)) ? first : second;
      });
    }
  }

  return { Client, firstContact };
}

/** Whether the other choice, with TLS or without, could fare better. A lost connection says nothing of that. */
function isWrongWay(error: unknown): boolean {
  const code = fieldOf(error, "code");
  return code !== "ECONNRESET" && /^28000|SSL|CERT|UNABLE_TO_VERIFY/.test(`${code} ${errorMessage(error)}`);
}

/** pg binds the channel where it can, but does not insist. This hangs up before a password is sent otherwise. */
function requireChannelBinding(connection: pg.Connection): void {
  const refuse = (): void => {
    const error = new CofferError(
      "STORE_MISCONFIGURED",
      "The database URL has channel_binding=require, and the server did not offer that. It needs TLS and a SCRAM password.",
    );
    connection.stream.destroy();
    connection.emit("error", error);
  };
  let bound = false;
  connection.on("authenticationCleartextPassword", refuse).on("authenticationMD5Password", refuse);
  connection.on("authenticationSASL", ({ mechanisms }: { mechanisms: string[] }) => {
    if (!("encrypted" in connection.stream && mechanisms.includes("SCRAM-SHA-256-PLUS"))) refuse();
  });
  connection.on("authenticationSASLFinal", () => {
    bound = true;
  });
  connection.on("authenticationOk", () => bound || refuse());
}
