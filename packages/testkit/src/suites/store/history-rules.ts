import { randomUUID } from "node:crypto";
import type { TurnQuery } from "@coffer/channel-core";
import { expect } from "vitest";
import type { Rule } from "./rule.ts";
import {
  AWKWARD,
  conversation,
  DAY,
  NOON,
  peer,
  queued,
  running,
  savedConversation,
  savedTurn,
  turn,
} from "./samples.ts";

export const historyRules: Readonly<Record<string, Rule>> = {
  "a lane comes with its active conversation": async ({ store, channel, commit }) => {
    const laneId = `${randomUUID()}/${AWKWARD}`;
    const first = conversation(channel, { laneId });
    const second = conversation(channel, { laneId, number: 2, resume: { id: AWKWARD, list: [0.1, null] } });
    const lane = { id: laneId, activeConversationId: second.id, conversationCount: 2 };
    expect(await store.lane(laneId)).toBeUndefined();
    await commit(
      { type: "lane-saved", lane: { ...lane, activeConversationId: first.id } },
      savedConversation(first),
    );
    await commit({ type: "lane-saved", lane }, savedConversation(second));
    expect(await store.lane(laneId)).toEqual({ lane, conversation: second });
    expect(await store.conversation(first.id)).toEqual(first);
  },

  "a string that is nobody's id finds nothing, and is no error": async ({ store, channel, commit }) => {
    const known = conversation(channel);
    await commit(savedConversation(known), savedTurn(turn(known)));
    for (const id of ["", "7", AWKWARD, randomUUID()]) {
      expect(await store.conversation(id)).toBeUndefined();
      expect(await store.conversations({ channel, before: id, limit: 10 })).toEqual([]);
      expect(await store.turns({ conversationId: id, limit: 10 })).toEqual([]);
      expect(await store.turns({ id, limit: 10 })).toEqual([]);
    }
    expect(await store.usage({ peerId: randomUUID() })).toEqual([]);
    expect(await store.conversations({ channel, number: 1e21, limit: 10 })).toEqual([]);
  },

  "conversations are paged newest first, by when each was first saved": async ({
    store,
    channel,
    commit,
    hold,
  }) => {
    const first = conversation(channel);
    const { laneId } = first;
    const [second, third] = [conversation(channel), conversation(channel, { laneId, number: 2 })];
    const titled = { ...first, title: "later" };
    await commit(...[first, second, titled, third].map(savedConversation));
    await commit(savedConversation(second));
    const other = await hold();
    const elsewhere = conversation(other.channel);
    await other.commit(savedConversation(elsewhere));

    expect(await store.conversations({ limit: 2 })).toEqual([elsewhere, third]);
    expect(await store.conversations({ channel, limit: 2 })).toEqual([third, second]);
    expect(await store.conversations({ channel, limit: 2, before: second.id })).toEqual([titled]);
    expect(await store.conversations({ laneId, limit: 10 })).toEqual([third, titled]);
    expect(await store.conversations({ laneId, number: 1, limit: 1 })).toEqual([titled]);
    expect(await store.conversations({ laneId, channel: other.channel, limit: 10 })).toEqual([]);
  },

  "a turn keeps the place of its first saving, whenever it ends": async ({ store, channel, commit }) => {
    const within = conversation(channel);
    const [slow, quick, waiting, active] = [turn(within), turn(within), queued(turn(within)), turn(within)];
    await commit(...[queued(slow), running(quick), waiting, quick, queued(active)].map(savedTurn));
    await commit(savedTurn(running(active)), savedTurn(slow));
    expect(await store.turns({ channel, limit: 10 })).toEqual([running(active), waiting, quick, slow]);
    expect(await store.openTurns(channel)).toEqual([waiting, running(active)]);
    expect(await store.summary(channel)).toMatchObject({ queued: 1, running: 1 });
  },

  "once a turn has ended, only `retried` changes": async ({ store, channel, commit }) => {
    const failed = turn(conversation(channel), { state: "error", cause: "no such model" });
    await commit(savedTurn(failed), savedTurn({ ...failed, reply: "rewritten" }));
    await commit(savedTurn(running(failed)));
    await commit(savedTurn({ ...failed, state: "done", inputTokens: 999, retried: true }));
    expect(await store.turns({ channel, limit: 10 })).toEqual([{ ...failed, retried: true }]);
    expect(await store.openTurns(channel)).toEqual([]);
    expect(await store.usage({ channel })).toMatchObject([{ turns: 1, inputTokens: 10 }]);
  },

  "turns are filtered before they are paged": async ({ store, channel, commit }) => {
    const first = conversation(channel);
    const second = conversation(channel, { laneId: first.laneId, number: 2 });
    const turns = [
      turn(first, { state: "error" }),
      turn(first, { state: "interrupted", retried: true }),
      running(turn(second)),
      turn(conversation(channel)),
    ];
    await commit(...turns.map(savedTurn));
    const places = async (query: Partial<TurnQuery>): Promise<number[]> =>
      (await store.turns({ limit: 2, ...query })).map(({ id }) => turns.findIndex((one) => one.id === id));

    expect(await places({})).toEqual([3, 2]);
    expect(await places({ id: turns[0]?.id })).toEqual([0]);
    expect(await places({ ids: ["nobody's", ...turns.slice(0, 3).map(({ id }) => id)] })).toEqual([2, 1]);
    expect(await places({ ids: [] })).toEqual([]);
    expect(await places({ id: turns[2]?.id, channel })).toEqual([2]);
    expect(await places({ id: turns[2]?.id, channel: "another" })).toEqual([]);
    expect(await places({ channel, before: turns[2]?.id })).toEqual([1, 0]);
    expect(await places({ laneId: first.laneId })).toEqual([2, 1]);
    expect(await places({ conversationId: first.id })).toEqual([1, 0]);
    expect(await places({ conversationId: first.id, channel: "another" })).toEqual([]);
    expect(await places({ channel, states: ["queued", "running"] })).toEqual([2]);
    expect(await places({ channel, states: [] })).toEqual([]);
    expect(await places({ channel, retried: true })).toEqual([1]);
    expect(await places({ laneId: first.laneId, states: ["error", "interrupted"], retried: false })).toEqual([
      0,
    ]);
  },

  "a removed peer's history stays": async ({ store, channel, commit }) => {
    const owner = peer();
    const within = conversation(channel, { laneId: owner.id });
    await commit({ type: "peer-added", peer: owner }, savedConversation(within), savedTurn(turn(within)));
    await commit({ type: "peer-removed", id: owner.id });
    expect(await store.conversation(within.id)).toEqual(within);
    expect(await store.turns({ laneId: owner.id, limit: 10 })).toHaveLength(1);
  },

  "usage counts the turns that started and ended, by agent and model": async ({ store, channel, commit }) => {
    const within = conversation(channel);
    const longName = Array.from({ length: 120 }, () => randomUUID()).join();
    await commit(savedTurn(turn(within, { model: "small" })), savedTurn(turn(within, { agentKey: "Zed" })));
    await commit(
      savedTurn(turn(within, { model: "small", state: "error", inputTokens: 3_000_000_000 })),
      savedTurn(turn(within, { inputTokens: null, outputTokens: null })),
      savedTurn(turn(within, { model: `x${longName}` })),
      savedTurn(turn(within, { state: "dropped", startedAt: null })),
      savedTurn(running(turn(within))),
    );
    expect(await store.usage({ channel })).toEqual([
      { agentKey: "Zed", model: null, turns: 1, inputTokens: 10, outputTokens: 1 },
      { agentKey: "echo", model: null, turns: 1, inputTokens: 0, outputTokens: 0 },
      { agentKey: "echo", model: "small", turns: 2, inputTokens: 3_000_000_010, outputTokens: 2 },
      { agentKey: "echo", model: `x${longName}`, turns: 1, inputTokens: 10, outputTokens: 1 },
    ]);
  },

  "costs add up, and are left out where no turn reported one": async ({ store, channel, commit }) => {
    const within = conversation(channel);
    for (const [model, costUsd] of [["paid"], ["paid", 0.25], ["paid", 0.5], ["paid"], ["free"]] as const) {
      const usage = [{ model, inputTokens: 10, outputTokens: 1, costUsd }];
      await commit(savedTurn(turn(within, { model, usage })));
    }
    expect(await store.usage({ channel })).toStrictEqual([
      { agentKey: "echo", model: "free", turns: 1, inputTokens: 10, outputTokens: 1 },
      { agentKey: "echo", model: "paid", turns: 4, inputTokens: 40, outputTokens: 4, costUsd: 0.75 },
    ]);
  },

  "each model gets its own tokens, and the turn is counted once": async ({ store, channel, commit }) => {
    const usage = [
      { model: "large", inputTokens: 95_000, outputTokens: 40 },
      { model: "small", inputTokens: 300, outputTokens: 2 },
      { model: "small", inputTokens: 20, outputTokens: 1 },
    ];
    const both = turn(conversation(channel), {
      model: "large",
      inputTokens: 95_320,
      outputTokens: 43,
      usage,
    });
    await commit(savedTurn(both));
    await commit(savedTurn({ ...both, retried: true }));
    expect(await store.usage({ channel })).toEqual([
      { agentKey: "echo", model: "large", turns: 1, inputTokens: 95_000, outputTokens: 40 },
      { agentKey: "echo", model: "small", turns: 0, inputTokens: 320, outputTokens: 3 },
    ]);
  },

  "usage is split by the UTC day of a turn's end, and by peer across threads": async (context) => {
    const { store, channel, commit } = context;
    const peerId = randomUUID();
    const midnight = Date.parse("2027-01-06T00:00:00Z");
    await commit(
      savedTurn(turn(conversation(channel, { laneId: `${peerId}/7` }), { endedAt: midnight })),
      savedTurn(turn(conversation(channel, { laneId: peerId }), { endedAt: midnight - 1 })),
      savedTurn(turn(conversation(channel), { endedAt: NOON + DAY })),
    );
    expect(await store.usage({ channel, byDay: true })).toMatchObject([
      { day: "2027-01-05", turns: 1 },
      { day: "2027-01-06", turns: 2 },
    ]);
    expect(await store.usage({ peerId })).toMatchObject([{ turns: 2 }]);
    expect(await store.usage({ channel, peerId, sinceDay: "2027-01-06" })).toMatchObject([{ turns: 1 }]);
  },

  "a large commit and a long reply are stored whole": async ({ store, channel, commit }) => {
    const within = conversation(channel);
    const turns = Array.from({ length: 1000 }, () => turn(within));
    const long = turn(within, { reply: AWKWARD.repeat(25_000) });
    await commit(...[...turns.map(running), ...turns, long].map(savedTurn));
    expect(await store.turns({ conversationId: within.id, limit: 2000 })).toEqual([...turns, long].reverse());
  },
};
