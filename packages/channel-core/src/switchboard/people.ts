import { CofferError, checkKeys } from "@coffer/agent-registry";
import { v7 as newId } from "uuid";
import type { Channel } from "../hosting/channel.ts";
import { erasureOutcome } from "../hosting/erasure.ts";
import { actorOf } from "../store/people.ts";
import type { Forgotten } from "../store/store.ts";
import { excerpt } from "../support/clean.ts";
import { demand } from "../support/demand.ts";
import { MINUTE_MS } from "../support/durations.ts";
import { pause } from "../support/waiting.ts";
import { resetsAt, tokensToday } from "../turns/member-limits.ts";
import type { PersonStatus } from "./types.ts";

const ERASURE_WAIT_MS = 5 * MINUTE_MS;
const ERASURE_POLL_MS = 200;

export async function listPeople(channel: Channel): Promise<PersonStatus[]> {
  const roster = await channel.roster();
  const people = new Map<string, PersonStatus>();
  for (const peer of roster.peers().sort((a, b) => a.pairedAt - b.pairedAt)) {
    const person = roster.person(peer);
    const { key, senderId, name, role = "owner", timeZone } = person;
    const { language, limits } = channel.settings.forPerson(person);
    const allowance = limits && {
      tokensToday: tokensToday(person),
      dailyTokens: limits.dailyTokens,
      resetsAt: new Date(resetsAt()),
    };
    const peers = [...(people.get(key)?.peers ?? []), peer];
    people.set(key, { key, senderId, name, role, language, timeZone, peers, ...allowance });
  }
  return [...people.values()];
}

export async function forget(channel: Channel, who: { readonly senderId: string }): Promise<Forgotten> {
  const { settings } = channel;
  const { store, name } = settings;
  checkKeys(who, "forget's person", ["senderId"]);
  demand(typeof who.senderId === "string", "forget's senderId", "a string");
  const id = who.senderId.trim();
  const isKnown = async (person: string): Promise<boolean> =>
    (await store.pairings({ channel: name, person })).length > 0;
  // Where a platform names no sender, the chat stands for the person.
  const senderId = (await isKnown(actorOf({ chatId: id, senderId: id }))) ? id : null;
  const person = actorOf({ chatId: id, senderId });
  if (!(await isKnown(person))) {
    throw new CofferError(
      "NO_SUCH_PERSON",
      `Nobody with the id "${excerpt(id, 80)}" has been paired to ${name}. The audit log has the ids of all who have.`,
    );
  }
  const job = { id: newId(), type: "forget", chatId: id, senderId } as const;
  await channel.perform(job);
  const patience = AbortSignal.timeout(ERASURE_WAIT_MS);
  while (!patience.aborted) {
    const outcome = await erasureOutcome(settings, job.id);
    if (outcome && "code" in outcome) throw new CofferError(outcome.code, outcome.message);
    if (outcome) return outcome;
    await pause(ERASURE_POLL_MS, patience);
  }
  throw new CofferError(
    "FORGET_PENDING",
    `The instance that runs ${name} has not finished yet, and will go on. The audit log shows CHANNEL_PERSON_FORGOTTEN once it has.`,
  );
}
