import type { Change, KeyedRecord, TurnQuery } from "@coffer/channel-core";
import { expect } from "vitest";
import type { Rule } from "./rule.ts";
import {
  AWKWARD,
  added,
  conversation,
  DAY,
  entry,
  NOON,
  peer,
  running,
  savedConversation,
  savedTurn,
  turn,
} from "./samples.ts";

const ANN = "sender:ann";

export const peopleRules: Readonly<Record<string, Rule>> = {
  "a search finds any part of a prompt or a reply, however it is typed": async ({
    store,
    channel,
    commit,
  }) => {
    const within = conversation(channel);
    const turns = [
      turn(within, { parts: [{ text: "Deploy the\r\n  Gateway" }], reply: "100% done" }),
      turn(within, { parts: [{ text: "请帮我部署服务器" }], reply: "ＯＫ，好的" }),
      running(turn(within)),
    ];
    await commit(...turns.map(savedTurn));
    const places = async (text: string): Promise<number[]> =>
      (await store.turns({ channel, text, limit: 10 })).map(({ id }) =>
        turns.findIndex((one) => one.id === id),
      );
    for (const text of ["PLOY", " the gateway ", "0% d"]) expect(await places(text)).toEqual([0]);
    for (const text of ["署", "部署", "帮我部署服", "ok,好"]) expect(await places(text)).toEqual([1]);
    expect(await places(AWKWARD)).toEqual([2]);
    for (const text of ["署部", "d_ne", "gateway 100", "reply", "\0"]) expect(await places(text)).toEqual([]);
  },

  "history is paged both ways, and filtered by time and by latest activity": async ({
    store,
    channel,
    commit,
  }) => {
    const [first, second, third] = [conversation(channel), conversation(channel), conversation(channel)];
    const turns = [first, second, first, third, second].map((within, day) =>
      turn(within, { createdAt: NOON + day * DAY }),
    );
    await commit(...[first, second, third].map(savedConversation), ...turns.map(savedTurn));
    const places = async (query: Partial<TurnQuery>): Promise<number[]> =>
      (await store.turns({ channel, limit: 2, ...query })).map(({ id }) =>
        turns.findIndex((one) => one.id === id),
      );

    for (const text of [undefined, "漢"]) {
      expect(await places({ text, after: turns[0]?.id })).toEqual([2, 1]);
      expect(await places({ text, after: turns[1]?.id, before: turns[3]?.id })).toEqual([2]);
      expect(await places({ text, after: turns[4]?.id })).toEqual([]);
      expect(await places({ text, after: "nobody's" })).toEqual([]);
    }
    expect(await places({ since: NOON + DAY, until: NOON + 2 * DAY })).toEqual([1]);
    expect(await places({ latest: true })).toEqual([4, 3]);
    expect(await places({ latest: true, before: turns[3]?.id })).toEqual([2]);
    expect(await store.conversations({ channel, after: first.id, limit: 1 })).toEqual([second]);
  },

  "a person's turns and usage are found across their pairings, past ones too": async (context) => {
    const { store, channel, commit, hold } = context;
    const [past, present] = [peer({ senderId: "ann" }), peer({ senderId: "ann", chatId: "-7" })];
    const group = peer({ senderId: null, senderName: null });
    for (const one of [past, present, group]) {
      const within = conversation(channel, { laneId: `${one.id}/thread` });
      await commit({ type: "peer-added", peer: one }, savedTurn(turn(within)));
    }
    await commit({ type: "peer-removed", id: past.id });
    const other = await hold();
    const namesake = peer({ senderId: "ann" });
    await other.commit(
      { type: "peer-added", peer: namesake },
      savedTurn(turn(conversation(other.channel, { laneId: namesake.id }))),
    );

    expect(await store.usage({ channel, person: ANN })).toMatchObject([{ turns: 2, inputTokens: 20 }]);
    expect(await store.usage({ channel, person: "sender:nobody" })).toEqual([]);
    expect(await store.turns({ channel, person: ANN, limit: 10 })).toHaveLength(2);
    expect(await store.pairings({ channel, person: "chat:4242" })).toEqual([
      { peerId: group.id, channel, person: "chat:4242", name: null },
    ]);
    expect(await store.pairings({ channel, person: ANN })).toMatchObject([
      { name: AWKWARD },
      { name: AWKWARD },
    ]);
    await commit({ type: "record-saved", record: { kind: "person", key: ANN, value: { name: "Ann" } } });
    expect(await store.pairings({ channel, person: ANN })).toMatchObject([{ name: "Ann" }, { name: "Ann" }]);
  },

  "forgetting a person removes their words and nobody else's": async ({ store, channel, commit }) => {
    async function busyPerson(senderId: string) {
      const own = peer({ senderId });
      const person = `sender:${senderId}`;
      const within = conversation(channel, { laneId: `${own.id}/thread` });
      const open = turn(within);
      const saved = (kind: string, value: KeyedRecord["value"], marked?: string): Change => ({
        type: "record-saved",
        record: { kind, key: person, value, person: marked },
      });
      await commit(
        { type: "peer-added", peer: own },
        {
          type: "lane-saved",
          lane: { id: within.laneId, activeConversationId: within.id, conversationCount: 1 },
        },
        savedConversation(within),
        savedTurn(turn(within)),
        savedTurn(running(open)),
        added(entry({ laneId: within.laneId })),
        saved("person", { peerId: own.id }),
        saved("by-peer", { laneId: within.laneId }),
        saved("marked", "words", person),
      );
      await store.submit(channel, { id: senderId, payload: { peerId: own.id } });
      await store.submit(channel, { id: `unpair ${senderId}`, payload: { peerIds: [own.id] } });
      return { within, open };
    }
    const [ann, bob] = [await busyPerson("ann"), await busyPerson("bob")];
    await expect(store.forget(channel, ANN)).rejects.toMatchObject({ code: "PERSON_BUSY" });
    await commit(savedTurn(ann.open));
    const usage = await store.usage({ channel, person: ANN });

    expect(await store.forget(channel, ANN)).toEqual({ turns: 2, conversations: 1 });
    expect(await store.forget(channel, ANN)).toEqual({ turns: 0, conversations: 0 });
    const { laneId } = bob.within;
    expect(await store.turns({ channel, text: "漢字", limit: 10 })).toMatchObject([{ laneId }, { laneId }]);
    expect(await store.conversations({ channel, limit: 10 })).toEqual([bob.within]);
    expect(await store.lane(ann.within.laneId)).toBeUndefined();
    expect(await store.lane(laneId)).toBeDefined();
    expect(await store.outbox(channel)).toMatchObject([{ laneId }]);
    expect(await store.inbox(channel, 10)).toMatchObject([
      { id: "unpair ann" },
      { id: "bob" },
      { id: "unpair bob" },
    ]);
    for (const kind of ["by-peer", "marked"]) {
      expect(await store.records(channel, kind)).toMatchObject([{ key: "sender:bob" }]);
    }
    expect(await store.records(channel, "person")).toHaveLength(2);
    expect(await store.peers(channel)).toHaveLength(2);
    expect(await store.usage({ channel, person: ANN })).toEqual(usage);
  },
};
