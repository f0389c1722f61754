import { CofferError, memoryStore, PlatformError } from "@coffer/channel-core";
import { describe, expect, it, vi } from "vitest";
import { startApi } from "./fixture.ts";

it("says what a code will do, and lists and cancels open codes", async () => {
  const { client, converse } = await startApi();
  const first = await client.pair("home");
  await converse();
  const { code: _, ...second } = await client.pair("home");
  expect([first.effect, second.effect]).toEqual(["first-owner", "replaces-owner"]);
  expect(second.replaces).toMatchObject({ sender_id: "4242" });

  await expect(client.cancelCodes("home", "")).rejects.toMatchObject({ status: 404 });
  expect(await client.cancelCodes("Home", first.id)).toMatchObject([{ id: first.id }]);
  await expect(client.cancelCodes("home", first.id)).rejects.toMatchObject({
    code: "NO_SUCH_CODE",
    status: 404,
  });
  expect(await client.codes("home")).toEqual([second]);
  expect(await client.cancelCodes("home")).toEqual([second]);
  expect(await client.codes("home")).toEqual([]);
});

it("gives an agent's details and its last failure", async () => {
  const details = { version: "1.2.3", payer: "a subscription", sandboxed: false, warnings: ["No sandbox."] };
  const agent = {
    availability: async () => ({ available: true, details }),
    run() {
      throw new Error("401 invalid key");
    },
  };
  const { client, converse, home } = await startApi({ agents: { agent } });
  await converse();
  await home.say("hello");
  await expect
    .poll(async () => (await client.status()).agents)
    .toMatchObject([{ details, last_failure: { cause: "401 invalid key", channel: "home", in_a_row: 1 } }]);
});

it("gives the channels without asking any agent", async () => {
  const availability = vi.fn(() => new Promise(() => {}));
  const { client } = await startApi({ agents: { slow: { availability, async *run() {} } } });
  expect(await client.status({ agents: false })).toMatchObject({
    channels: [{ name: "home" }, { name: "console" }],
    agents: [],
  });
  expect(availability).not.toHaveBeenCalled();
});

describe("readiness", () => {
  const database = { ping: async () => {} };
  const probe = async ({ call }) => {
    const response = await call("/readyz");
    return { status: response.status, ...(await response.json()) };
  };

  it("fails while the database answers but takes no writes", async () => {
    const store = memoryStore();
    let isFull = false;
    async function acquire(...wanted) {
      const lease = await store.acquire(...wanted);
      return {
        confirmed: () => lease.confirmed(),
        release: () => lease.release(),
        commit: (...commit) =>
          isFull
            ? Promise.reject(new CofferError("STORE_UNAVAILABLE", "The disk is full."))
            : lease.commit(...commit),
      };
    }
    const api = await startApi({ store: { ...store, acquire }, database });
    await api.converse();
    isFull = true;
    const said = api.home.say("hello");
    await expect.poll(() => probe(api)).toMatchObject({ status: 503, database: false });
    isFull = false;
    await said;
    await expect.poll(() => probe(api)).toMatchObject({ status: 200 });
  });

  it("fails while every send does, and not for one blocked chat", async () => {
    const api = await startApi({ database });
    await api.converse();
    const send = vi.spyOn(api.home, "send").mockRejectedValue(new Error("502 Bad Gateway"));
    await api.client.notify("home", "Deployed");
    await expect.poll(() => probe(api)).toMatchObject({ status: 503, database: true, sending: false });

    send.mockRejectedValue(new PlatformError({ kind: "refused", gone: "chat" }, "The bot is blocked."));
    await expect
      .poll(async () => (await api.client.status()).channels[0])
      .toMatchObject({ state: "running", problem: expect.stringMatching(/4242.*blocked/) });
    expect(await probe(api)).toMatchObject({ status: 200 });
  });
});
