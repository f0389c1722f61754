import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { xml } from "@xmpp/client";
import { vi } from "vitest";
import { createClient, goOnline } from "../src/client.js";

export const owner = { id: "owner@localhost" };
export const stranger = { id: "stranger@localhost" };
const password = "test-password-1";

/** A real Prosody on a loopback port, with accounts for the bot, the owner and a stranger. */
export async function startProsody() {
  const directory = mkdtempSync(join(tmpdir(), "prosody-"));
  const port = await freePort();
  const config = join(directory, "prosody.cfg.lua");
  writeFileSync(
    config,
    `run_as_root = true
    data_path = "${directory}"
    certificates = "${directory}"
    log = { error = "*console" }
    interfaces = { "127.0.0.1" }
    c2s_ports = { ${port} }
    c2s_require_encryption = false
    default_iteration_count = 16
    modules_enabled = { "roster", "saslauth" }
    modules_disabled = { "s2s", "offline" }
    VirtualHost "localhost"`,
  );
  for (const name of ["bot", "owner", "stranger"]) {
    execFileSync("prosodyctl", ["--config", config, "register", name, "localhost", password]);
  }
  const server = spawn("prosody", ["-F", "--config", config], { stdio: "ignore" });
  const service = `xmpp://127.0.0.1:${port}`;
  const account = (username: string) => ({ service, domain: "localhost", username, password });

  async function signIn(username: string) {
    const received: { text: string }[] = [];
    const connection = createClient(account(username));
    connection.on("stanza", (stanza) => {
      const text = stanza.getChildText("body");
      if (text) received.push({ text });
    });
    await goOnline(connection);
    return { connection, received };
  }
  await vi.waitFor(async () => (await signIn("owner")).connection.stop(), { timeout: 30_000 });

  return {
    bot: account("bot"),
    /** Signs the people in on new devices, with empty chats. */
    async people() {
      const devices = { [owner.id]: await signIn("owner"), [stranger.id]: await signIn("stranger") };
      return {
        async say({ id }: { id: string }, text: string) {
          const { connection } = devices[id];
          await connection.send(xml("message", { type: "chat", to: "bot@localhost" }, xml("body", {}, text)));
        },
        messages: (id: string) => devices[id].received,
        async close() {
          for (const { connection } of Object.values(devices)) await connection.stop();
        },
      };
    },
    async close() {
      server.kill("SIGKILL");
      await once(server, "exit");
      rmSync(directory, { recursive: true });
    },
  };
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}
