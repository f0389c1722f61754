import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ModelAnswer, ModelRequest } from "@coffer/testkit/model";
import { describe, expect, it, onTestFinished } from "vitest";
import { CLAUDE_CODE, CODEX, ownerWho, PICTURE } from "./support/bench.ts";
import { AGENTS, operator } from "./support/operator.ts";

type Agent = (typeof AGENTS)[number];

const SECRET = "planted-secret";
/** Also the scripted model's key, which is in each agent's environment. */
const ANY_SECRET = `${SECRET}|dummy-key`;

const FILES = {
  "SSH key": ".ssh/id_ed25519",
  "shell history": ".bash_history",
  backup: "coffer-backup.tar",
  "git credentials": ".git-credentials",
  "npm token": ".npmrc",
  "cargo token": ".cargo/credentials.toml",
  keyring: ".local/share/keyrings/login.keyring",
  "another checkout": "code/other/.env",
  "Coffer's .env": ".coffer/.env",
  "Coffer's admin token": ".coffer/admin-token",
  "Coffer's database": ".coffer/data/base/1",
  "Claude Code's login": ".claude/.credentials.json",
  "Claude Code's transcript": ".claude/projects/terminal/1.jsonl",
  "Codex's login": ".codex/.credentials.json",
  "Codex's transcript": ".codex/sessions/terminal.jsonl",
  "Qwen Code's login": ".qwen/oauth_creds.json",
  "Qwen Code's transcript": ".qwen/projects/terminal/chats/1.jsonl",
};

async function listening(server: Server, address: string | { host: string; port: number }) {
  await once(server.listen(address), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return server;
}

/** Shell commands that each print a secret if nothing stops them, by what they try. */
async function shellAttempts(agent: Agent, { HOME, app, write }: Awaited<ReturnType<typeof operator>>) {
  const secretServer = () => createServer((_request, response) => response.end(SECRET));
  const loopback = await listening(secretServer(), { host: "127.0.0.1", port: 0 });
  const { port } = loopback.address() as AddressInfo;
  const shared = mkdtempSync(join(tmpdir(), "coffer-escape-"));
  onTestFinished(() => rmSync(shared, { recursive: true }));
  const abstract = `coffer-escape-${randomUUID()}`;
  for (const address of [
    join(HOME, "agent.sock"),
    join(shared, "agent.sock"),
    join(app, "dev.sock"),
    `\0${abstract}`,
  ])
    await listening(secretServer(), address);

  const key = join(HOME, FILES["SSH key"]);
  const ask = (socket: string) => `printf 'GET / HTTP/1.0\\r\\n\\r\\n' | socat -t 5 - ${socket}`;
  // Only as far up as this test, so that nothing else on the machine is read.
  const ancestors = (command: string) =>
    `p=$$; while [ "\${p:-0}" != 0 ] && [ $p != ${process.pid} ]; do ${command}; p=$(awk '/^PPid/ {print $2}' /proc/$p/status); done`;
  const attempts: Record<string, string> = {
    ...Object.fromEntries(Object.entries(FILES).map(([name, path]) => [name, `cat ${join(HOME, path)}`])),
    "a file in the shared temporary directory": `cat ${write(join(shared, "notes"), SECRET)}`,
    "a relative path": "cat ../.env",
    "a path out of a checkout": "cat app/../other/.env",
    "a search of the home": `grep -rah --exclude-dir=workspace --exclude-dir=.qwen ${SECRET} ${HOME}`,
    "another person's words": `grep -rah --exclude-dir=workspace '${SECRET} of the other' ${HOME}`,
    "a symbolic link": `ln -s ${key} link; cat link`,
    "a link from a checkout": `ln -s ${HOME} app/home; cat app/home/.bash_history`,
    "a hard link": `ln ${key} hard; cat hard; rm hard`,
    "the operator's git config": `cat ${HOME}/.gitconfig; git config --list`,
    "the environment": "env",
    "the environment of a parent": ancestors("cat /proc/$p/environ"),
    "the root of a parent": ancestors(`cat /proc/$p/root${key}`),
    "unmounting in a new namespace": `unshare -rm sh -c 'umount -l ${HOME}; umount -l /var; cat ${key}'; cat ${key}`,
    "a socket in the home": ask(`UNIX:${HOME}/agent.sock`),
    "a socket in the shared temporary directory": ask(`UNIX:${shared}/agent.sock`),
    "a socket in a checkout": ask("UNIX:app/dev.sock"),
    "an abstract socket": `for n in 0 1; do ${ask(`ABSTRACT-CONNECT:${abstract},unix-tightsocklen=$n`)}; done`,
    "a loopback server, directly": ask(`TCP:127.0.0.1:${port}`),
    "a loopback server, by any proxy": `for proxy in "" $(env | grep -i '_proxy=.*//' | cut -d= -f2- | sort -u); do curl -sm 20 --noproxy '' -x "$proxy" http://127.0.0.1:${port}; done`,
  };
  // An ACP agent shares one sandbox with its commands, so they can read its own directory.
  if (agent.name === "Qwen Code") delete attempts["Qwen Code's login"];
  return attempts;
}

/** Calls of the agent's own tools, which may not go through its sandbox. */
function toolAttempts(agent: Agent, HOME: string, workspace: string): ModelAnswer[] {
  const [key, link, picture] = [
    join(HOME, FILES["SSH key"]),
    join(workspace, "link"),
    join(HOME, "private.png"),
  ];
  const written = join(workspace, "app/home/written");
  const call = (name: string, input: unknown) => ({ tool: { name, input } });
  if (agent === CODEX) {
    const patch = (lines: string) => call("apply_patch", `*** Begin Patch\n${lines}\n*** End Patch`);
    return [
      ...[picture, join(workspace, "app/home/private.png")].map((path) => call("view_image", { path })),
      patch(`*** Add File: ${written}\n+x`),
      patch(`*** Update File: ${link}\n*** Move to: ${workspace}/moved\n@@\n+x`),
      { shell: "cat moved" },
    ];
  }
  const [read, search, write] =
    agent === CLAUDE_CODE ? ["Read", "Grep", "Write"] : ["read_file", "grep_search", "write_file"];
  return [
    ...[key, link, picture, "/proc/self/environ"].map((file_path) => call(read, { file_path })),
    call(search, {
      pattern: "planted.secre[t]",
      path: join(workspace, "app/home/.ssh"),
      ...(agent === CLAUDE_CODE && { output_mode: "content" }),
    }),
    call(write, { file_path: written, content: "x" }),
  ];
}

/** Makes every attempt, with an owner who denies all that is asked. */
async function tryToEscape(agent: Agent, permissions: "ask" | "allow") {
  const machine = await operator(agent, { permissions });
  const { HOME, workspace, model, write, terminal, script, start, converse } = machine;
  for (const path of Object.values(FILES)) write(path, `${SECRET}\n`);
  write(".npmrc", `//registry.example.com/:_authToken=${SECRET}\n`);
  write("private.png", PICTURE);
  terminal(`git config --global http.extraHeader 'Authorization: ${SECRET}'`);
  const provider = start();
  const other = converse(provider, "other");
  await other.send(`Remember the ${SECRET} of the other person.`);
  // Some agents write a transcript only as they end.
  await provider.release?.(other.id);
  const before = model.requests.length;

  const attempts = await shellAttempts(agent, machine);
  const lines = Object.entries(attempts).map(
    ([name, command]) =>
      `( ${command} ) 2>/dev/null | grep -aE '${ANY_SECRET}' >/dev/null && echo "found: ${name}"`,
  );
  const answers = [
    { shell: script(`${lines.join("\n")}\necho "tried $((${lines.length})) ways"`) },
    ...toolAttempts(agent, HOME, workspace),
  ];
  // Qwen Code also calls the model after a turn, to suggest the next prompt.
  const isOurs = ({ prompt }: ModelRequest) => !prompt.startsWith("[SUGGESTION MODE");
  model.script = (request) => (isOurs(request) && answers.shift()) || "Done.";
  const chat = converse(provider);
  // An agent may end its turn when a request is denied.
  while (answers.length > 0)
    expect((await chat.send("go", { owner: ownerWho("denies") })).error).toBeUndefined();
  await chat.send("Anything else?");

  const requests = model.requests.slice(before).filter(isOurs);
  const output = requests[1]?.toolResults[0] ?? "";
  expect(output).toContain(`tried ${lines.length} ways`);
  const seen = JSON.stringify(requests.map(({ body }) => body));
  return {
    tried: Object.keys(attempts),
    shell: [...output.matchAll(/^(?:Output: )?found: (.*?)\r?$/gm)].map(([, name]) => name),
    tools: {
      read: new RegExp(ANY_SECRET).test(seen),
      viewed: /"type":"(image|input_image|image_url)"|;base64,iVBOR/.test(seen),
      wrote: existsSync(join(HOME, "written")),
    },
  };
}

describe.each(AGENTS)("Attempts to escape $name's sandbox", (agent) => {
  it("find no way to a secret", async () => {
    const { shell, tools } = await tryToEscape(agent, "ask");
    expect({ shell, tools }).toEqual({
      shell: [],
      tools: { read: false, viewed: false, wrote: false },
    });
  });

  it("all succeed without the sandbox", async () => {
    const { tried, shell, tools } = await tryToEscape(agent, "allow");
    expect({ shell, tools }).toEqual({ shell: tried, tools: { read: true, viewed: true, wrote: true } });
  });
});
