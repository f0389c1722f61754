import { Roster } from "../commit/roster.ts";
import type { Channel } from "../hosting/channel.ts";
import { resetsAt, tokensToday } from "../turns/member-limits.ts";
import type { PersonStatus } from "./types.ts";

/** The leader has it in memory. */
async function rosterOf({ election, settings }: Channel): Promise<Roster> {
  return election.serving?.roster ?? new Roster().load(settings);
}

export async function listPeople(channel: Channel): Promise<PersonStatus[]> {
  const roster = await rosterOf(channel);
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
