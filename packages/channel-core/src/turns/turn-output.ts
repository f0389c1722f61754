import type { Json, TurnEvent } from "@coffer/agent-registry";
import { quieten } from "../delivery/compose.ts";
import { composeAgentReply, discardCopy, type GivenFile, type RequestedFiles } from "../delivery/files.ts";
import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { Conversation, Step, Turn } from "../store/records.ts";
import { cleanDeep, excerpt, storable } from "../support/clean.ts";
import { Serial } from "../support/serial.ts";
import { withoutScreenMarkup } from "../text/index.ts";
import type { LaneDraft, Transactor } from "./lane-draft.ts";
import { keptDetail, mergeSteps } from "./steps.ts";

interface Tokens {
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly costUsd?: number;
}

const wholeCount = (amount: number): number =>
  Number.isFinite(amount) && amount > 0 ? Math.round(amount) : 0;

const total = ({ inputTokens, outputTokens }: Tokens): number => inputTokens + outputTokens;

/** All that an agent has reported of one turn, made fit to store. It counts as stored only after a commit. */
export class TurnOutput {
  readonly #settings: ChannelSettings;
  readonly #texts: string[] = [];
  /** By model, with null for tokens that the agent put down to none. */
  readonly #usage = new Map<string | null, Tokens>();
  /** The files that are not posted yet. */
  readonly #files: GivenFile[] = [];
  #hasFiles = false;
  #posted = 0;
  #characters = 0;
  #tools = 0;
  readonly #calls: Step[] = [];
  #stepCharacters = 0;
  #requested: RequestedFiles = new Map();
  readonly #posting = new Serial();
  readonly #latest: { resume?: Json; context?: Conversation["context"] } = {};

  constructor(settings: ChannelSettings) {
    this.#settings = settings;
  }

  get reply(): string {
    return this.#texts.join("\n\n");
  }

  get stepCharacters(): number {
    return this.#stepCharacters;
  }

  get isEmpty(): boolean {
    return this.#texts.length === 0 && !this.#hasFiles;
  }

  record(event: TurnEvent): void {
    const { clean, messages } = this.#settings;
    if (event.type === "tool-start") this.#addCall(event);
    else if (event.type === "tool-end") this.#endCall(event);
    else if (event.type === "resume") this.#latest.resume = cleanDeep(event.state, storable);
    else if (event.type === "status" && event.context && wholeCount(event.context.max) > 0)
      this.#latest.context = { used: wholeCount(event.context.used), max: wholeCount(event.context.max) };
    else if (event.type === "usage") {
      const model = event.model ? clean(event.model) : null;
      const before = this.#usage.get(model);
      const { costUsd = Number.NaN } = event;
      this.#usage.set(model, {
        ...before,
        ...(Number.isFinite(costUsd) && costUsd > 0 && { costUsd: (before?.costUsd ?? 0) + costUsd }),
        inputTokens: (before?.inputTokens ?? 0) + wholeCount(event.inputTokens),
        outputTokens: (before?.outputTokens ?? 0) + wholeCount(event.outputTokens),
      });
    } else if (event.type === "file") {
      this.#hasFiles = true;
      if (this.#files.length <= LIMITS.filesPerReply) this.#files.push(event);
    } else if (event.type === "text") {
      this.#characters += event.text.length;
      if (this.#characters > LIMITS.replyCharacters)
        throw new Error(messages.causeReplyTooLong(LIMITS.replyCharacters));
      const text = clean(withoutScreenMarkup(event.text));
      if (text.trim()) this.#texts.push(text);
    }
  }

  /**
   * Reads the files that the unposted part of the reply asks to send, then commits a decision that may post
   * it. `postReply` says whether there was anything. A revoked owner is sent nothing more of the agent's.
   */
  transactWithReply<Result>(
    lane: Transactor,
    isLast: boolean,
    decide: (draft: LaneDraft, postReply: () => boolean) => Result,
  ): Promise<Result> {
    return this.#posting.run("", async () => {
      const upTo = this.#texts.length;
      const given = [...this.#files];
      const markdown = this.#texts.slice(this.#posted).join("\n\n");
      const { contents, requested } = await composeAgentReply(
        this.#settings,
        { markdown, given, isLast },
        this.#requested,
      );
      const post = (draft: LaneDraft): boolean => {
        if (draft.revoked) return false;
        // The owner's phone sounds for the end of a reply, or for the request that follows.
        draft.post(quieten(contents, !isLast));
        draft.afterCommit(() => {
          this.#posted = upTo;
          this.#requested = requested;
          this.#files.splice(0, given.length);
        });
        return contents.length > 0;
      };
      try {
        return await lane.transact((draft) => decide(draft, () => post(draft)));
      } finally {
        const wasPosted = this.#requested === requested;
        if (!wasPosted)
          await Promise.allSettled(contents.map((content) => discardCopy(this.#settings.spool, content)));
      }
    });
  }

  /** Saves what the agent has said of its conversation, and returns the turn with the counts so far. */
  tally(draft: LaneDraft, turn: Turn): Turn {
    const usage = [...this.#usage].map(([model, tokens]) => ({ model, ...tokens }));
    usage.sort((a, b) => total(b) - total(a));
    const isKnown = usage.some((row) => total(row) > 0);
    const sum = (field: "inputTokens" | "outputTokens"): number | null =>
      isKnown ? usage.reduce((amount, row) => amount + row[field], 0) : null;
    // The turn goes under the model that did most of its work.
    const named = usage.find((row) => row.model !== null)?.model;
    const model = named ?? turn.model;
    const conversation = draft.conversationOf(turn);
    const { resume = conversation.resume, context = conversation.context } = this.#latest;
    const lastModel = named ?? conversation.lastModel;
    if (
      resume !== conversation.resume ||
      context !== conversation.context ||
      lastModel !== conversation.lastModel
    )
      draft.saveConversation({ ...conversation, resume, context, lastModel });
    const needsRows = usage.length > 1 || usage[0]?.costUsd !== undefined;
    return {
      ...turn,
      tools: this.#tools,
      ...(this.#calls.length > 0 && { steps: mergeSteps(turn, this.#calls) }),
      model,
      inputTokens: sum("inputTokens"),
      outputTokens: sum("outputTokens"),
      ...(needsRows && { usage: usage.map((row) => ({ ...row, model: row.model ?? model })) }),
    };
  }

  #addCall({ id, name, detail = "" }: Extract<TurnEvent, { type: "tool-start" }>): void {
    const { clean } = this.#settings;
    this.#tools++;
    if (this.#calls.length >= LIMITS.stepsPerTurn) return;
    const hasRoom = this.#stepCharacters < LIMITS.stepsCharactersPerTurn;
    const kept = hasRoom ? keptDetail(clean(`${detail}`)) : excerpt(clean(`${detail}`), 100);
    this.#stepCharacters += kept.length + 100;
    this.#calls.push({
      type: "tool",
      id: excerpt(clean(`${id}`), 100),
      at: Date.now(),
      name: excerpt(clean(name), 100),
      detail: kept,
    });
  }

  #endCall({ id, failed }: Extract<TurnEvent, { type: "tool-end" }>): void {
    const index = this.#calls.findLastIndex((call) => call.id === `${id}`);
    const call = this.#calls[index];
    if (call) this.#calls[index] = { ...call, outcome: failed ? "failed" : "done" };
  }
}
