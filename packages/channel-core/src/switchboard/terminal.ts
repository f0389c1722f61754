import { isAbsolute } from "node:path";
import { type Agent, CofferError, errorMessage, type Workplace } from "@coffer/agent-registry";
import { v7 as newId } from "uuid";
import { namedPeers } from "../commit/roster.ts";
import type { Channel } from "../hosting/channel.ts";
import { laneIdOf, splitLaneId } from "../store/lane-id.ts";
import type { Conversation } from "../store/records.ts";
import { excerpt } from "../support/clean.ts";
import { demand } from "../support/demand.ts";
import { workplaceOf } from "../turns/turn-request.ts";
import type { Configuration } from "./configuration.ts";
import { agentNamed } from "./prompt.ts";
import { recipient } from "./recipient.ts";
import type { Adoption, AdoptOptions, ConversationSession } from "./types.ts";

const TITLE_CHARACTERS = 60;
/** How far back the newest conversation is looked for. */
const RECENT_TURNS = 200;

export async function sessionOf(
  configuration: Configuration,
  id: string | undefined,
): Promise<ConversationSession> {
  demand(id === undefined || typeof id === "string", "A conversation's id", "a string");
  const conversation =
    id === undefined
      ? await lastUsed(configuration)
      : await configuration.shared.store.conversation(id.trim());
  const channel = configuration.find(conversation?.channel ?? "");
  if (!conversation || !channel) {
    throw new CofferError(
      "NO_SUCH_CONVERSATION",
      id === undefined
        ? "No recent conversation is with an agent that has a terminal program. Name one from the list of conversations."
        : "No conversation has that id. Take one from the list of conversations.",
    );
  }
  const { agentKey, title, resume, laneId } = conversation;
  return {
    conversationId: conversation.id,
    agentKey,
    title,
    resume,
    workplace: await workplaceIn(channel, laneId),
  };
}

/** Of the conversations that owners drive from a chat. */
async function lastUsed(configuration: Configuration): Promise<Conversation | undefined> {
  const { store } = configuration.shared;
  const turns = await store.turns({ limit: RECENT_TURNS });
  const peers = (
    await Promise.all(
      [...new Set(turns.map(({ channel }) => channel))].map((name) => namedPeers({ store, name })),
    )
  ).flat();
  const members = new Set(peers.filter(({ role }) => role === "member").map(({ id }) => id));
  const turn = turns.find(
    ({ channel, agentKey, laneId }) =>
      configuration.find(channel)?.settings.agents.get(agentKey)?.provider.terminal &&
      splitLaneId(laneId).side === undefined &&
      !members.has(splitLaneId(laneId).peerId),
  );
  return turn && store.conversation(turn.conversationId);
}

async function workplaceIn(channel: Channel, laneId: string): Promise<Workplace> {
  const roster = await channel.roster();
  const { peerId, threadId } = splitLaneId(laneId);
  const peer = roster.peer(peerId);
  if (!peer) {
    throw new CofferError(
      "NO_SUCH_PEER",
      "That conversation's chat is no longer paired, so it cannot be continued.",
    );
  }
  const person = roster.person(peer);
  if (person.role === "member") {
    throw new CofferError(
      "MEMBERS_CONVERSATION",
      "That chat is a member's. An agent in a terminal has your rights and your memory, so only owners' conversations go there and back.",
    );
  }
  return workplaceOf({ settings: channel.settings.forPerson(person), peer, person, threadId });
}

export async function adopt(
  channel: Channel,
  { directory, session, agent, to }: AdoptOptions,
): Promise<Adoption> {
  const { settings } = channel;
  demand(typeof directory === "string" && isAbsolute(directory), "The directory", "an absolute path");
  demand(session === undefined || typeof session === "string", "A session's id", "a string");
  const peer = await recipient(channel, to);
  const laneId = laneIdOf({ peerId: peer.id });
  const workplace = await workplaceIn(channel, laneId);
  const named = agent === undefined ? undefined : agentNamed(settings, agent);
  const isCurrent = ({ key }: Agent) => Number(key === (peer.preferredAgent ?? settings.defaultAgent));
  const candidates = settings.agents
    .all()
    .filter(({ key, provider }) => provider.terminal && key === (named ?? key))
    .sort((a, b) => isCurrent(b) - isCurrent(a));
  if (candidates.length === 0)
    throw new CofferError(
      "NO_TERMINAL",
      `${named ? `The agent ${named} has no` : "No agent has a"} terminal program.`,
    );

  const wanted = session?.trim() || undefined;
  const problems: string[] = [];
  for (const { key: agentKey, provider } of candidates) {
    const found = await provider.terminal?.adopt(wanted, directory, workplace).catch((error: unknown) => {
      problems.push(`${agentKey}: ${errorMessage(error)}`);
    });
    if (!found) continue;
    const title = found.title ? excerpt(settings.clean(found.title), TITLE_CHARACTERS) : null;
    const adoption = { conversationId: newId(), agentKey, title };
    await channel.perform({
      id: newId(),
      type: "adopt",
      laneId,
      resume: found.resume,
      session: wanted ?? null,
      ...adoption,
    });
    return adoption;
  }
  const missing = wanted
    ? `No session has the id "${excerpt(wanted, 80)}". Leave the id out to take the newest one of the directory.`
    : `No session was begun in ${directory}. Go to the directory where it began, or give its id.`;
  throw new CofferError("NO_SUCH_SESSION", [missing, ...problems].join("\n"));
}
