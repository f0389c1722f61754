import { CofferError, checkKeys } from "@coffer/agent-registry";
import { v5 as idFromName, v7 as newId } from "uuid";
import type { Quote } from "../adapter/envelope.ts";
import { isOutage } from "../commit/committer.ts";
import type { Channel } from "../hosting/channel.ts";
import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import { laneIdOf } from "../store/lane-id.ts";
import type { Turn } from "../store/records.ts";
import { demand } from "../support/demand.ts";
import { deferred, pause } from "../support/waiting.ts";
import { sideOf } from "../turns/unattended.ts";
import { checkedText } from "./operator.ts";
import { recipient } from "./recipient.ts";
import type { PromptOptions, PromptReceipt } from "./types.ts";

/** Fixed for good: a turn's id is made from it and the idempotency key. */
const KEY_NAMESPACE = "0f6e1c7a-5b1d-4f0e-9d53-6f1f0c2b8a41";
const POLL_MS = 250;

type Origin = NonNullable<Turn["origin"]>;

export function prompt(channel: Channel, text: string, options: PromptOptions): Promise<PromptReceipt> {
  checkKeys(options, "prompt's options", ["to", "agent", "idempotencyKey"]);
  return promptChat(channel, { type: "api" }, text, options);
}

/** Starts a turn that nobody typed. It is stored by the time this resolves. */
export async function promptChat(
  channel: Channel,
  origin: Origin,
  rawText: string,
  { to, agent, idempotencyKey }: PromptOptions,
  quote?: Quote,
): Promise<PromptReceipt> {
  const { settings } = channel;
  const { store, name } = settings;
  const text = checkedText(settings, rawText, "prompt", LIMITS.promptCharacters);
  demand(
    idempotencyKey === undefined || (typeof idempotencyKey === "string" && idempotencyKey !== ""),
    "An idempotency key",
    "a string that is not empty",
  );
  const turnId = idempotencyKey === undefined ? newId() : turnIdFor(name, origin, idempotencyKey);
  if (idempotencyKey !== undefined && (await findTurn(settings, turnId))) return { turnId, repeated: true };

  const agentKey = agent === undefined ? undefined : agentNamed(settings, agent);
  const peer = await recipient(channel, to);
  const laneId = laneIdOf({ peerId: peer.id, side: sideOf(origin) });
  const limit = LIMITS.unattendedQueuedTurns;
  if ((await store.turns({ laneId, states: ["queued"], limit })).length >= limit) {
    throw new CofferError(
      "QUEUE_FULL",
      `${limit} such prompts are already waiting for that chat. Try again once some have run.`,
    );
  }
  const parts = [{ text, ...(quote && { quotes: [quote] }) }];
  await channel.perform({
    id: `prompt ${turnId}`,
    type: "prompt",
    laneId,
    agentKey,
    turn: { id: turnId, parts, origin },
  });
  return { turnId, repeated: false };
}

export function turnIdFor(channel: string, origin: Origin, idempotencyKey: string): string {
  return idFromName(`${channel}\n${sideOf(origin)}\n${idempotencyKey}`.toWellFormed(), KEY_NAMESPACE);
}

export function agentNamed({ agents }: Pick<ChannelSettings, "agents">, typed: string): string {
  demand(typeof typed === "string", "An agent's key", "a string");
  const agent = agents.get(typed.trim());
  if (agent) return agent.key;
  const keys = agents.all().map(({ key }) => key);
  throw new CofferError(
    "UNKNOWN_AGENT",
    `There is no agent "${typed}". Choose from: ${keys.join(", ") || "none"}.`,
  );
}

export async function findTurn(
  { store }: Pick<ChannelSettings, "store">,
  id: string,
): Promise<Turn | undefined> {
  return (await store.turns({ id, limit: 1 }))[0];
}

/** It hears at once of a turn that ends on this instance, and asks the store about one that ends on another. */
export async function turnEnded(
  settings: Pick<ChannelSettings, "store" | "events">,
  id: string,
  signal?: AbortSignal,
): Promise<Turn> {
  const done = new AbortController();
  const heard = deferred<Turn>();
  const stopListening = settings.events.on("turn-ended", ({ turn }) => turn.id === id && heard.resolve(turn));
  const poll = async (): Promise<Turn> => {
    const until = signal ? AbortSignal.any([signal, done.signal]) : done.signal;
    for (;;) {
      until.throwIfAborted();
      const turn = await findTurn(settings, id).catch((error: unknown) =>
        isOutage(error) ? undefined : Promise.reject(error),
      );
      if (turn && turn.endedAt !== null) return turn;
      await pause(POLL_MS, until);
    }
  };
  try {
    return await Promise.race([heard.promise, poll()]);
  } finally {
    stopListening();
    done.abort();
  }
}
