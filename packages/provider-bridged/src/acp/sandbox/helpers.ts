import { writeFileSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { shellWord } from "../../process/shell-word.ts";

/** Where a sandbox sees its helpers. */
export const HELPERS = "/run/coffer";

/** Holds `QWEN_IN_A_CHAT`. The operator's own settings win over it. */
export const QWEN_DEFAULTS: string = `${HELPERS}/qwen-defaults.json`;

const QWEN_IN_A_CHAT = {
  // Its usual two minutes would end a command that is waiting for the owner.
  tools: { shell: { defaultTimeoutMs: 15 * 60_000 } },
  // Each costs a model call, and a chat never shows it.
  ui: { enableFollowupSuggestions: false },
};

/*
 * The sandbox's first program. It offers the proxy on the sandbox's own loopback, then starts the agent.
 * "localhost" means a server in the sandbox if one listens there, as a test's does, and otherwise the machine.
 */
const RELAY = String.raw`
const net = require("node:net");
const [modelPorts, program, ...args] = process.argv.slice(2);
const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

const line = require("node:http2")
  .connect("http://coffer", { createConnection: () => new net.Socket({ fd: 3 }), maxSessionMemory: 256 })
  .once("close", () => process.exit(1));
const outside = () => line.request({ ":method": "POST" });
// A server ends the whole session of a client that resets many streams, so Coffer is asked to do the resetting.
const abandon = (server) =>
  server.session ? line.request({ abandon: server.id }).on("error", () => {}).resume() : server.destroy();

function join(client, server) {
  client.pipe(server).pipe(client);
  client.once("close", (failed) => failed && abandon(server));
  server.on("error", () => client.destroy()).once("close", () => server.readableEnded || client.destroy());
}

const serve = (port, handle) =>
  net
    .createServer({ allowHalfOpen: true }, (client) => handle(client.on("error", () => {})))
    .listen(port, "127.0.0.1");

function route(client, first) {
  const text = first.toString("latin1");
  const [method, address = ""] = text.split(" ", 2);
  const url = URL.parse(method === "CONNECT" ? "http://" + address : address);
  const leave = () => {
    client.unshift(first);
    join(client, outside());
  };
  if (!LOOPBACK.test(url?.hostname)) return leave();
  const host = url.hostname.replace(/[[\]]/g, "");
  const server = net.connect({ host, port: url.port || 80, allowHalfOpen: true }).once("error", leave);
  server.once("connect", () => {
    server.off("error", leave);
    if (method === "CONNECT") client.write("HTTP/1.1 200 Connection Established\r\n\r\n");
    else {
      const direct = text.replace(address, () => url.pathname + url.search);
      server.write(direct.replace("\r\n", "\r\nConnection: close\r\n"), "latin1");
    }
    join(client, server);
  });
}

// Many programs never use a proxy for this machine, so a model that runs on it gets its port here too.
for (const address of JSON.parse(modelPorts)) {
  serve(Number(address.split(":").at(-1)), (client) => {
    const server = outside().on("error", () => client.destroy());
    server.write("CONNECT " + address + " HTTP/1.1\r\nHost: " + address + "\r\n\r\n");
    server.once("data", () => join(client, server));
  }).on("error", () => {});
}

const proxy = serve(0, (client) => client.once("data", (first) => route(client.pause(), first)));
proxy.once("listening", () => {
  const url = "http://127.0.0.1:" + proxy.address().port;
  const env = { ...process.env, HTTP_PROXY: url, HTTPS_PROXY: url, http_proxy: url, https_proxy: url };
  env.COFFER_RELAY = url;
  require("node:child_process")
    .spawn(program, args, { env, stdio: "inherit" })
    .once("exit", (code, signal) => process.exit(code ?? 128 + require("node:os").constants.signals[signal]))
    .once("error", (error) => {
      console.error(error.message + ". If it needs files outside the sandbox, list them in sandbox.read.");
      process.exit(127);
    });
});
`;

/** Asks Coffer to run a command outside. One argument is a line for the shell, and several are its words. */
const UNSANDBOXED = String.raw`
const words = process.argv.slice(2);
const quote = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : "'" + word.replaceAll("'", "'\\''") + "'");
const command = words.length === 1 ? words[0] : words.map(quote).join(" ");
// Some agents end a command that prints nothing for a few minutes.
const waiting = setInterval(() => console.error("Waiting for the owner's approval."), 60_000);
process.exitCode = 1;
require("node:http")
  .request(process.env.COFFER_RELAY, { method: "POST", agent: false }, (answer) => {
    clearInterval(waiting);
    answer.on("end", () => (process.exitCode = Number(answer.trailers.status ?? 1))).pipe(process.stdout);
  })
  .end(JSON.stringify({ command, cwd: process.cwd(), session: process.env.QWEN_CODE_SESSION_ID }));
`;

/** A push needs the operator's keys, unless it goes to a folder that the sandbox can see. */
const gitScript = (git: string) => `
arguments=("$@")
at=0
while [[ \${arguments[at]} == -* ]]; do
  [[ \${arguments[at]} =~ ^(-[Cc]|--git-dir|--work-tree|--namespace)$ ]] && ((at++))
  ((at++))
done
if [[ \${arguments[at]} == push ]]; then
  trial=$(LC_ALL=C GIT_ALLOW_PROTOCOL=file ${git} "\${@:1:at+1}" --dry-run --no-verify "\${@:at+2}" 2>&1)
  [[ $trial =~ transport\\ .*\\ not\\ allowed|not\\ appear\\ to\\ be\\ a\\ git ]] && exec ${HELPERS}/bin/unsandboxed git "$@"
fi
exec ${git} "$@"
`;

/** What an agent is told of its sandbox. */
export const SANDBOX_INSTRUCTIONS = `Your commands run in a sandbox, with no need of approval. They can write to the workspace and its repositories, and cannot see the user's home or keys. The user is asked before one reaches a new host over HTTP or HTTPS; other network access fails.
For a command that needs the user's keys or files, such as a fetch over SSH, use "unsandboxed 'COMMAND'". The user is asked first, so allow it a long timeout. "git push" does this by itself.`;

/** Writes the helpers into the directory that the sandbox sees as `HELPERS`. */
export async function writeHelpers(directory: string, git: string | undefined): Promise<void> {
  await mkdir(join(directory, "bin"));
  const write = (name: string, text: string) => writeFileSync(join(directory, name), text, { mode: 0o700 });
  write("relay.cjs", RELAY);
  write(basename(QWEN_DEFAULTS), JSON.stringify(QWEN_IN_A_CHAT));
  write("unsandboxed.cjs", UNSANDBOXED);
  write(
    "bin/unsandboxed",
    `#!/bin/sh\nexec ${shellWord(process.execPath)} ${HELPERS}/unsandboxed.cjs "$@"\n`,
  );
  if (git) write("bin/git", `#!/usr/bin/env bash${gitScript(shellWord(git))}`);
}
