import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CofferError, createSwitchboard, memoryStore } from "@coffer/channel-core";
import { expect, onTestFinished } from "vitest";
import { OWNER, testChat } from "./chat.ts";

export const echo = (prompt) => `echo: ${prompt}`;

/** An agent whose turns stay open until the test ends them. */
export function heldAgent() {
  const turns = [];
  const agent = (prompt, request) =>
    new Promise((resolve, reject) => turns.push({ prompt, request, finish: resolve, fail: reject }));
  const started = async (count) => {
    await expect.poll(() => turns.length).toBeGreaterThanOrEqual(count);
    return turns[count - 1];
  };
  return { agent, turns, started };
}

/** One instance's connection to a shared store, which a test can spoil or kill. */
function connectionTo(shared) {
  const leases = [];
  const connection = {
    dead: false,
    /** Runs in place of a commit. */
    onCommit: (commit, _changes) => commit(),
    /** While it is pending, the lease is in doubt. */
    doubt: undefined,
    observers: [],
    /** As `kill -9`: nothing more is written, and the channel is free at once. */
    async kill() {
      connection.dead = true;
      for (const observer of connection.observers) observer.lost();
      for (const lease of leases) await lease.release();
    },
    store: {
      ...shared,
      async acquire(channel, observer) {
        const lease = connection.dead ? undefined : await shared.acquire(channel, observer);
        if (!lease) return undefined;
        leases.push(lease);
        connection.observers.push(observer);
        return {
          commit: async (id, changes) => connection.onCommit(() => lease.commit(id, changes), changes),
          confirmed: () => Promise.resolve(connection.doubt).then(() => lease.confirmed()),
          release: () => lease.release(),
        };
      },
    },
  };
  return connection;
}

/** Holds the next commit that has such a change, until `release`. `reached` resolves once it is held. */
export function holdCommit(connection, matches) {
  const reached = Promise.withResolvers();
  const released = Promise.withResolvers();
  connection.onCommit = async (commit, changes) => {
    if (changes.some(matches)) {
      connection.onCommit = (next) => next();
      reached.resolve();
      await released.promise;
    }
    return commit();
  };
  return { reached: reached.promise, release: released.resolve };
}

export const unavailable = () => new CofferError("STORE_UNAVAILABLE", "The database is away.");

/** A started switchboard with one channel, `home`, whose owner is paired unless `paired` is false. */
export async function start({
  shared = memoryStore(),
  chat = testChat(),
  agents = { echo },
  channel = {},
  paired = true,
  state = "running",
  ...options
} = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "coffer-core-")));
  const workspace = join(home, "workspace");
  mkdirSync(workspace);
  const connection = connectionTo(shared);
  const switchboard = createSwitchboard({
    store: connection.store,
    agents,
    workspace,
    channels: { home: { adapter: chat.adapter, ...channel } },
    ...options,
  });
  onTestFinished(async () => {
    await connection.kill();
    await switchboard.stop();
    rmSync(home, { recursive: true });
  });
  await switchboard.start();
  await expect.poll(() => switchboard.health()[0].state).toBe(state);
  if (paired && state === "running") await switchboard.admit("home", { chatId: OWNER, senderId: OWNER });
  const audit = async (type) =>
    (await shared.auditTrail("home", 100_000)).filter((event) => event.eventType === `CHANNEL_${type}`);
  const drained = () => expect.poll(async () => (await shared.summary("home")).unsent).toBe(0);
  return { switchboard, chat, shared, connection, home, workspace, audit, drained };
}
