import { type ServerStoreOptions, serverStore } from "@coffer/state-store";
import { startTestPostgres } from "@coffer/testkit/postgres";
import { afterAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { hold, received, tryHold } from "./support/samples.ts";
import { clientFor, closedAfter, poolFor, proxyFor } from "./support/server.ts";
import { startWriter } from "./support/start-writer.ts";

const postgres = await startTestPostgres();
afterAll(() => postgres.close());

function instance(url = postgres.url, options?: ServerStoreOptions) {
  return closedAfter(serverStore(url, options));
}

async function behindProxy(options?: ServerStoreOptions) {
  const proxy = await proxyFor(postgres.url);
  return { proxy, store: instance(proxy.url, options) };
}

function takeOver(channel: string) {
  const standby = instance();
  return vi.waitFor(() => hold(standby, channel), { timeout: 30_000, interval: 20 });
}

/** A commit that has locked the channel's row, and whose last bytes never reach the server. */
async function stuckCommit(channel: string) {
  const stuck = await clientFor(postgres.url);
  await stuck.query("begin");
  await stuck.query(
    `select coffer.commit(name, epoch, 1, jsonb_build_object('now', now(), 'events', array['1']), '', null)
     from coffer.channels where name = $1`,
    [channel],
  );
  return stuck;
}

describe("among instances", () => {
  it("each channel has one holder, who hears of work that another instance submits", async () => {
    const [first, second] = [instance(), instance()];
    const [home, work] = [await hold(first, "home"), await hold(second, "work")];
    expect(await tryHold(second, "home")).toBeUndefined();
    await second.submit("home", { id: "1", payload: null });
    await expect.poll(() => home.heard).toEqual(["inboxChanged"]);
    expect(work.heard).toEqual([]);
    await home.lease.release();
    await hold(second, "home");
  });

  it("a killed holder's channel is free without waiting for the timeout", async () => {
    const writer = startWriter(postgres.url, "3600000");
    await expect.poll(() => writer.committed().length).toBeGreaterThan(0);
    await writer.kill();
    await takeOver("home");
    expect(await instance().wasReceived("home", writer.committed().at(-1) ?? "")).toBe(true);
  });

  it("a frozen holder loses its channel, and learns of it when it wakes", async () => {
    const writer = startWriter(postgres.url, "2000");
    await expect.poll(() => writer.committed().length).toBeGreaterThan(0);
    writer.child.kill("SIGSTOP");
    await takeOver("home");
    const admin = poolFor(postgres.url);
    const events = async () => (await admin.query("select count(*) from coffer.received_events")).rows;
    const before = await events();

    writer.child.kill("SIGCONT");
    await writer.closed;
    expect(writer.lines).toContain("lost");
    expect(await events()).toEqual(before);
  });

  it("a holder that is cut off suspends before it is replaced, and can never write again", async () => {
    const { proxy, store } = await behindProxy({ leaseTimeoutMs: 2000 });
    const { lease, heard, commit } = await hold(store, "cut");
    proxy.blackHole();
    const inFlight = commit(received("1")).catch((error) => error.code);
    await takeOver("cut");
    await expect.poll(() => heard).toContain("suspended");
    const confirmation = lease.confirmed().catch((error) => error.code);

    proxy.heal();
    expect(await inFlight).toBe("LEASE_LOST");
    expect(await confirmation).toBe("LEASE_LOST");
    expect(heard.filter((event) => event === "lost")).toHaveLength(1);
    expect(await store.wasReceived("cut", "1")).toBe(false);
  });

  it("a commit that is stuck half way does not keep the next holder out", async () => {
    await (await hold(instance(), "stuck")).lease.release();
    const stuck = await stuckCommit("stuck");
    const { commit } = await takeOver("stuck");
    await commit(received("1"));
    await expect(stuck.query("commit")).rejects.toThrow();
  });
});

describe("a holder", () => {
  it("waits out a restart of Postgres and carries on with the same lease", async () => {
    const { lease, heard } = await hold(instance(), "restart");
    await postgres.stop();
    await expect.poll(() => heard).toEqual(["suspended"]);
    const confirmed = vi.fn();
    const confirmation = lease.confirmed().then(confirmed);
    await expect(lease.commit("a", [received("1")])).rejects.toMatchObject({ code: "STORE_UNAVAILABLE" });
    expect(confirmed).not.toHaveBeenCalled();

    await postgres.start();
    await confirmation;
    expect(heard).toEqual(["suspended", "resumed", "inboxChanged"]);
    await lease.commit("a", [received("1")]);
    expect(await tryHold(instance(), "restart")).toBeUndefined();
  });

  it("loses a channel that another held in between, keeps the others, and leaves it free", async () => {
    const { proxy, store } = await behindProxy();
    const [taken, kept] = [await hold(store, "taken"), await hold(store, "kept")];
    proxy.refuse();
    await (await takeOver("taken")).lease.release();
    proxy.heal();
    await expect.poll(() => taken.heard).toEqual(["suspended", "lost"]);
    await kept.lease.confirmed();
    await takeOver("taken");
  });

  it("is not kept out by an attempt of its own that is stuck half way", async () => {
    const store = instance(postgres.url, { queryTimeoutMs: 300 });
    const { lease } = await vi.waitFor(() => hold(store, "own"), { timeout: 30_000 });
    await stuckCommit("own");
    await expect.poll(() => lease.commit("a", [received("2")])).toBeUndefined();
    expect(await instance().wasReceived("own", "2")).toBe(true);
  });

  it("keeps its lease through a busy event loop", async () => {
    const { lease, heard, commit } = await hold(instance(), "busy");
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2000);
    await commit(received("1"));
    await lease.confirmed();
    expect(await tryHold(instance(), "busy")).toBeUndefined();
    expect(heard).toEqual([]);
  });

  it("does not trust a heartbeat from before the machine slept", async () => {
    const { proxy, store } = await behindProxy();
    const { lease } = await hold(store, "sleep");
    proxy.blackHole();
    vi.setSystemTime(Date.now() + 60_000);
    onTestFinished(() => void vi.useRealTimers());
    const confirmed = vi.fn();
    const confirmation = lease.confirmed().then(confirmed);
    await instance().ping();
    expect(confirmed).not.toHaveBeenCalled();
    proxy.heal();
    await confirmation;
  });

  it("can close while the server is silent", async () => {
    const { proxy, store } = await behindProxy({ leaseTimeoutMs: 3_600_000, queryTimeoutMs: 3_600_000 });
    const { commit, heard } = await hold(store, "silent");
    proxy.blackHole();
    const inFlight = commit(received("1")).catch((error) => error.code);
    await store.close();
    expect(await inFlight).toBe("STORE_UNAVAILABLE");
    expect(heard).toEqual([]);
  });
});
