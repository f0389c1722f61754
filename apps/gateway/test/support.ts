import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  type CommandResult,
  type GatewayOptions,
  type TestGateway,
  testGateway,
} from "@coffer/testkit/gateway";
import type { TelegramSimulator } from "@coffer/testkit/telegram";
import { expect, onTestFinished } from "vitest";

export const cli = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
export const probePlugin = fileURLToPath(new URL("fixtures/probe-plugin.js", import.meta.url));
export const owner = { id: "4242", name: "Owner" };

/** A config with one agent, which echoes. */
export const withEcho = (rest: object = {}) => ({
  plugins: [probePlugin],
  agents: { echo: { type: "echo" } },
  ...rest,
});

/** A gateway that is removed when the test ends. */
export function scratchGateway(options: Partial<GatewayOptions> = {}) {
  const gateway = testGateway({ cli, ...options });
  onTestFinished(() => gateway.close());
  return gateway;
}

/** Checks that a command failed as every command must, and gives its message. */
export function failure({ code, stdout, stderr }: CommandResult) {
  expect(code).toBe(1);
  expect(stdout).toBe("");
  expect(stderr).toMatch(/^coffer: /);
  expect(stderr).not.toMatch(/^\s+at /m);
  return stderr;
}

export const texts = (telegram: TelegramSimulator) => telegram.messages(owner.id).map(({ text }) => text);

export async function pairOwner(gateway: TestGateway, telegram: TelegramSimulator, channel = "home") {
  const before = texts(telegram).length;
  telegram.say(owner, (await gateway.json<{ code: string }>("pair", channel)).code);
  await expect.poll(() => texts(telegram).length).toBeGreaterThan(before);
}

/** Sends a prompt as the owner, and gives the reply once its summary has come. */
export async function converse(telegram: TelegramSimulator, prompt: string) {
  const before = texts(telegram).length;
  telegram.say(owner, prompt);
  await expect.poll(() => texts(telegram).slice(before).at(-1)).toMatch(/^✅ done/);
  return texts(telegram).at(-2);
}

/** Some other program on a loopback port, which notes every request that it gets. */
export async function bystander(port = 0) {
  const requests: unknown[] = [];
  const server = createServer((request, response) => {
    requests.push(request.headers);
    response.end("{}");
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { requests, port: (server.address() as { port: number }).port };
}

/** Runs a shell command, in which `coffer` is the built one, with a pseudo-terminal if asked. */
export function shell(gateway: TestGateway, command: string, { terminal = false } = {}) {
  gateway.write(join(gateway.directory, "bin/coffer"), `#!/bin/sh\nexec node '${cli}' "$@"\n`, 0o755);
  const sized = `stty cols 200 rows 50; ${command}`;
  const script =
    process.platform === "darwin" ? ["-q", "/dev/null", "sh", "-c", sized] : ["-qec", sized, "/dev/null"];
  const child = spawn(terminal ? "script" : "sh", terminal ? script : ["-c", command], {
    cwd: gateway.directory,
    env: { ...gateway.env, TERM: "xterm", NO_COLOR: "1" },
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
    });
  }
  const ended = once(child, "close").then(([code]) => code);
  onTestFinished(() => void child.kill("SIGKILL"));
  return { ended, output: () => output, type: (keys: string) => child.stdin.write(keys) };
}

export async function closing<Part extends { close(): Promise<void> }>(starting: Promise<Part>) {
  const part = await starting;
  onTestFinished(() => part.close());
  return part;
}
