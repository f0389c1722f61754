import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { testGateway } from "@coffer/testkit/gateway";
import { startTcpProxy, startTestPostgres } from "@coffer/testkit/postgres";
import { startSeaTalkSimulator } from "@coffer/testkit/seatalk";
import { startTelegramSimulator } from "@coffer/testkit/telegram";
import { expect } from "vitest";
import { chatOf } from "../chat/stage.ts";
import { cli } from "../support.ts";

/** Three gateways, each with its own home and its own network path to one Postgres. */
export async function startFleet() {
  const folder = mkdtempSync(join(tmpdir(), "coffer-witness-"));
  writeFileSync(join(folder, "notes"), "");
  const postgres = await startTestPostgres();
  const platforms = {
    polled: await startTelegramSimulator(),
    hooked: await startSeaTalkSimulator({ mode: "callback", retryDelaysMs: [100] }),
  };
  const channel = ({ channelConfig }) => ({ ...channelConfig, pacing: false });

  async function instance(name) {
    const network = await startTcpProxy(postgres.url);
    const config = {
      database: network.url,
      plugins: [join(import.meta.dirname, "witness-plugin.js")],
      channels: { polled: channel(platforms.polled), hooked: channel(platforms.hooked) },
      agents: { witness: { type: "witness", instance: name, folder } },
    };
    const gateway = testGateway({ cli, config });
    const get = async (path) => (await gateway.fetch(path)).json();
    const stateOf = async (channel) =>
      (await get("/api/status")).channels?.find(({ name }) => name === channel).state;
    return { name, network, gateway, get, stateOf };
  }
  const instances = await Promise.all(["a", "b", "c"].map(instance));
  let lastId = 4241;

  return {
    postgres,
    platforms,
    instances,
    start: () => Promise.all(instances.map(({ gateway }) => gateway.start())),
    /** Waits until one of these runs the channel and the rest stand by. */
    async holderOf(channel, among = instances) {
      let states = [];
      const sortedStates = async () => {
        states = await Promise.all(among.map(({ stateOf }) => stateOf(channel)));
        return states.toSorted();
      };
      await expect
        .poll(sortedStates, { interval: 50 })
        .toEqual(["running", ...among.slice(1).map(() => "standby")]);
      const holder = among[states.indexOf("running")];
      return { holder, standbys: among.filter((one) => one !== holder) };
    },
    /** Pairs one more owner, with a code from that instance. */
    async owner(channel, { gateway } = instances[0]) {
      const init = { method: "POST", body: '{"add":true}', headers: { "content-type": "application/json" } };
      const { code } = await (await gateway.fetch(`/api/channels/${channel}/pairing-codes`, init)).json();
      const chat = chatOf(platforms[channel], { id: `${++lastId}` });
      expect(await chat.ask(code)).toMatch(/^Paired/);
      return {
        ...chat,
        texts: () =>
          chat
            .messages()
            .slice(1)
            .map(({ text }) => text),
      };
    },
    /** What the agents have noted of a prompt, such as "a began". */
    notesOn: (prompt) =>
      readFileSync(join(folder, "notes"), "utf8")
        .split("\n")
        .filter((line) => line.endsWith(` ${prompt}`))
        .map((line) => line.slice(0, -prompt.length - 1)),
    release: (prompt) => writeFileSync(join(folder, prompt), ""),
    async close() {
      await Promise.all(instances.flatMap(({ gateway, network }) => [gateway.close(), network.close()]));
      await Promise.all([postgres, ...Object.values(platforms)].map((part) => part.close()));
      rmSync(folder, { recursive: true });
    },
  };
}
