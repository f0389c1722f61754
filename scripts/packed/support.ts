import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { type GatewayOptions, testGateway } from "@coffer/testkit/gateway";
import { startTelegramSimulator, type TelegramSimulator } from "@coffer/testkit/telegram";
import { expect, onTestFinished } from "vitest";

export const owner = { id: "4242", name: "Owner" };
export const stranger = { id: "9001", name: "Stranger" };

/** The machine's own Node, which may be older than the one that runs vitest. */
const node = process.env.COFFER_TEST_NODE ?? process.execPath;
const cli = `${execSync("npm prefix --global", { encoding: "utf8" }).trim()}/bin/coffer`;

/** The globally installed `coffer`, in a home that is removed when the test ends. */
export function installedGateway(options: Partial<GatewayOptions> = {}) {
  const gateway = testGateway({ cli, node, ...options });
  onTestFinished(() => gateway.close());
  return gateway;
}

export async function startTelegram(options?: Parameters<typeof startTelegramSimulator>[0]) {
  const telegram = await startTelegramSimulator(options);
  onTestFinished(() => telegram.close());
  return telegram;
}

/** Runs Node in the project with only these variables, until the test ends. */
export function runNode(args: string[], env: Record<string, string | undefined> = {}) {
  const child = spawn(node, args, { env: { TSX_DISABLE_CACHE: "1", ...env } });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
    });
  }
  const exitCode = once(child, "close").then(([code]) => code);
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await exitCode;
  });
  return { child, exitCode, output: () => output };
}

export const texts = (telegram: TelegramSimulator, person = owner) =>
  telegram.messages(person.id).map(({ text }) => text);

/** Says something, and gives the bot's answers once the last of them matches. */
export async function exchange(telegram: TelegramSimulator, text: string, last = /./, person = owner) {
  const before = texts(telegram, person).length;
  telegram.say(person, text);
  await expect.poll(() => texts(telegram, person).slice(before).at(-1) ?? "").toMatch(last);
  return texts(telegram, person).slice(before);
}
