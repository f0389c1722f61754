import type { AuditEvent, Change, Conversation, Peer, Turn } from "@coffer/channel-core";
import { serverStore } from "@coffer/state-store";
import pg from "pg";
import { v7 as newId } from "uuid";
import { CHANNEL, coffer } from "../contenders/coffer.ts";
import type { Lab } from "../rig/lab.ts";
import { openStage, ownerAt } from "../rig/stage.ts";
import { proseWriter } from "./prose.ts";

const YEAR_MS = 365 * 24 * 3_600_000;
const CHANGES_PER_COMMIT = 3000;
const UNWATCHED = { suspended() {}, resumed() {}, lost() {}, inboxChanged() {} };

export interface History {
  readonly chats: number;
  readonly turns: number;
  readonly turnsPerConversation: number;
}

interface Specimen {
  readonly peer: Peer;
  readonly conversation: Conversation;
  readonly turn: Turn;
  readonly events: readonly AuditEvent[];
}

/** Makes a database that holds a year of copies of one real turn, each with words of its own, but no search index. */
export async function seedDatabase(lab: Lab, history: History): Promise<string> {
  const specimen = await takeSpecimen(lab);
  const url = await lab.createDatabase();
  const store = await lab.own(serverStore(url));
  const lease = await store.acquire(CHANNEL, UNWATCHED);
  if (!lease) throw new Error("The new database's channel is already held.");
  let batch: Change[] = [];
  for (const changes of copiesOf(specimen, history)) {
    if (batch.push(...changes) < CHANGES_PER_COMMIT) continue;
    await lease.commit(newId(), batch);
    batch = [];
  }
  if (batch.length > 0) await lease.commit(newId(), batch);
  await store.close();

  // Over a real year, autovacuum would have done this.
  const client = new pg.Client(url);
  await client.connect();
  await client.query("vacuum analyze").finally(() => client.end());
  return url;
}

async function takeSpecimen(lab: Lab): Promise<Specimen> {
  const database = await lab.createDatabase();
  const { bot, traffic, owner } = await openStage(lab, coffer, { agent: "model", database });
  await traffic.turn(owner);
  await bot.stop();
  const store = await lab.own(serverStore(database));
  const [peer] = await store.peers(CHANNEL);
  const [conversation] = await store.conversations({ channel: CHANNEL, limit: 1 });
  const [turn] = await store.turns({ channel: CHANNEL, limit: 1 });
  if (!peer || !conversation || !turn) throw new Error("The gateway stored no turn to copy.");
  const events = (await store.auditTrail(CHANNEL, 10)).filter(({ details }) => details.turn_id === turn.id);
  return { peer, conversation, turn, events };
}

/** The chats take turns, so that a conversation's rows lie apart as they do in real use. */
function* copiesOf(specimen: Specimen, history: History): Generator<Change[]> {
  const { chats, turns, turnsPerConversation } = history;
  const start = Date.now() - YEAR_MS;
  const write = proseWriter();
  const lanes = Array.from({ length: chats }, (_, index) => {
    const { id } = ownerAt(index);
    const peer = { ...specimen.peer, id: newId(), chatId: id, senderId: id, pairedAt: start };
    return { peer, conversationId: "" };
  });
  yield lanes.map(({ peer }) => ({ type: "peer-added", peer }));

  for (let round = 0; round * chats < turns; round++) {
    for (const [index, lane] of lanes.entries()) {
      const at = start + Math.floor((YEAR_MS * (round * chats + index)) / (turns + chats));
      const { id: laneId, chatId } = lane.peer;
      if (round % turnsPerConversation === 0) {
        const [id, number] = [newId({ msecs: at }), round / turnsPerConversation + 1];
        const conversation = { ...specimen.conversation, id, laneId, number, createdAt: at };
        lane.conversationId = id;
        yield [
          { type: "conversation-saved", conversation },
          { type: "lane-saved", lane: { id: laneId, activeConversationId: id, conversationCount: number } },
        ];
      }
      const { conversationId } = lane;
      const times = { createdAt: at, startedAt: at, endedAt: at };
      const { prompt, reply } = write();
      const words = { parts: [{ text: prompt }], reply };
      const turn = { ...specimen.turn, ...times, ...words, id: newId({ msecs: at }), laneId, conversationId };
      const ids = { chat_id: chatId, sender_id: chatId, conversation_id: conversationId, turn_id: turn.id };
      yield [
        { type: "turn-saved", turn },
        ...specimen.events.map((event): Change => {
          const actor = event.actor.replace(specimen.peer.chatId, chatId);
          return { type: "audited", event: { ...event, at, actor, details: { ...event.details, ...ids } } };
        }),
      ];
    }
  }
}
