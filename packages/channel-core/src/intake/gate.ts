import { v7 as newId } from "uuid";
import type { ChannelAdapter } from "../adapter/channel-adapter.ts";
import type { Envelope } from "../adapter/envelope.ts";
import type { CommandTable } from "../commands/table.ts";
import type { RosterView } from "../commit/roster.ts";
import { type Answer, findAnswer } from "../delivery/answers.ts";
import { isOwnTap } from "../delivery/buttons.ts";
import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import { splitLaneId } from "../store/lane-id.ts";
import { actorOf } from "../store/people.ts";
import { cleanIncoming } from "../support/clean.ts";
import { HOUR_MS, MINUTE_MS } from "../support/durations.ts";
import { grantFor } from "./grants.ts";
import type { Claimant, InboxJob } from "./inbox-job.ts";
import { hashCode, offeredCode } from "./pairing-code.ts";
import { WindowCounter } from "./window-counter.ts";

const WHOLE_CHANNEL = "";

/** The owner gate. Nothing sees an envelope before it, and nothing of a stranger's but ids gets past it. */
export class Gate {
  readonly #settings: ChannelSettings;
  readonly #commands: CommandTable;
  readonly #wrongGuesses = new WindowCounter(LIMITS.wrongGuessWindowMs);
  readonly #audited = new WindowCounter(MINUTE_MS);
  /** Saves a read of the store for each of their messages. */
  readonly #ordinaryThreads = new WindowCounter(HOUR_MS);
  #unrecorded = 0;

  constructor(settings: ChannelSettings, commands: CommandTable) {
    this.#settings = settings;
    this.#commands = commands;
  }

  /** The jobs that an envelope gives the channel's leader: none, one, or a `join` and then the message. */
  async judge(raw: Envelope, roster: RosterView): Promise<InboxJob[]> {
    if (raw.tap !== undefined && !isOwnTap(raw.tap)) return [];
    const { value: envelope, blanked } = cleanIncoming(raw, this.#settings.redact);
    const { eventId: id, chatId, chatKind, threadId } = envelope;
    const senderId = envelope.senderId?.trim() ? envelope.senderId : null;
    const isStandIn =
      senderId === null
        ? envelope.senderId !== undefined
        : this.#settings.adapter.standInSenders?.includes(senderId);
    if (isStandIn) return this.#refuse(envelope, "stand_in_sender");

    const peers = await roster.peersIn(chatId);
    const peer = peers.find((one) => one.senderId === senderId) ?? peers.find((one) => one.senderId === null);
    const claimant: Claimant = {
      chatId,
      chatKind,
      threadId,
      senderId,
      senderName: envelope.senderName ?? null,
      language: envelope.language,
    };
    const joins =
      !peer &&
      isForCoffer(this.#settings.adapter, this.#commands, envelope) &&
      (await grantFor(this.#settings, roster, claimant, peers)) !== undefined;
    // Without a sender, pairing a group would let all of its members in.
    const code =
      senderId !== null || chatKind === "private"
        ? offeredCode(envelope.text, this.#settings.adapter.commandPrefix)
        : undefined;
    if (code) {
      const guesser = actorOf(claimant);
      if (!peer && !joins && this.#wrongGuesses.count(guesser) >= LIMITS.wrongGuesses) {
        return this.#refuse(envelope, "too_many_guesses");
      }
      const hash = hashCode(this.#settings.name, code);
      const open = (await roster.codes()).filter((one) => one.expiresAt > Date.now());
      if (open.some((one) => one.hash === hash)) return [{ id, type: "redeem", hash, claimant }];
      if (!peer && !joins) {
        if (open.length > 0) this.#wrongGuesses.add(guesser);
        return this.#refuse(envelope, "wrong_code");
      }
    }
    const message = { id, type: "message", envelope, ...(blanked && { blanked }) } as const;
    if (joins)
      return [
        { id: newId(), type: "join", claimant },
        { ...message, peerId: "" },
      ];
    if (!peer) return this.#refuse(envelope, "not_paired");
    const answer = await this.#answerRepliedTo(envelope);
    const continues = answer && splitLaneId(answer.laneId).peerId === peer.id ? answer : undefined;
    return [{ ...message, peerId: peer.id, ...(continues && { continues }) }];
  }

  /** The unattended turn's message that this one taps, replies to, or is in the thread of. */
  async #answerRepliedTo({
    chatId,
    threadId,
    replyTo,
    tap,
    messageId,
  }: Envelope): Promise<Answer | undefined> {
    const target = tap === undefined ? replyTo : messageId;
    const answer = target === undefined ? undefined : await findAnswer(this.#settings, chatId, target);
    const thread = `${chatId} ${threadId}`;
    if (answer || !threadId || this.#ordinaryThreads.count(thread) > 0) return answer;
    const root = await findAnswer(this.#settings, chatId, threadId);
    if (!root) this.#ordinaryThreads.add(thread);
    return root;
  }

  #refuse(envelope: Envelope, reason: string): InboxJob[] {
    if (!isForCoffer(this.#settings.adapter, this.#commands, envelope)) return [];
    this.#settings.events.emit("refused", { channel: this.#settings.name });
    const who = { chatId: envelope.chatId, senderId: envelope.senderId || null };
    const kind = `${actorOf(who)} ${reason}`;
    if (
      this.#audited.count(kind) > 0 ||
      this.#audited.count(WHOLE_CHANNEL) >= LIMITS.refusalsAuditedPerMinute
    ) {
      this.#unrecorded++;
      return [];
    }
    this.#audited.add(kind);
    this.#audited.add(WHOLE_CHANNEL);
    const unrecorded = this.#unrecorded;
    this.#unrecorded = 0;
    return [{ id: newId(), type: "refuse", ...who, reason, unrecorded }];
  }
}

/** False for other talk in a group, and for the commands of a program that shares the bot. */
export function isForCoffer(adapter: ChannelAdapter, commands: CommandTable, envelope: Envelope): boolean {
  const typed = commands.parse(envelope.text);
  if (typed) return !adapter.sharesBot || typed.command !== undefined;
  return envelope.chatKind === "private" || envelope.addressed === true || envelope.tap !== undefined;
}
