import type { Json, TurnEvent } from "@coffer/agent-registry";
import { composeAgentReply, type GivenFile } from "../delivery/files.ts";
import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { Turn } from "../store/records.ts";
import { cleanDeep, storable } from "../support/clean.ts";
import { withoutScreenMarkup } from "../text/index.ts";
import type { Decision, LaneDraft } from "./lane-draft.ts";

interface Tokens {
  readonly inputTokens: number;
  readonly outputTokens: number;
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
  #resume: Json | undefined;
  #savedResume: Json | undefined;

  constructor(settings: ChannelSettings) {
    this.#settings = settings;
  }

  get reply(): string {
    return this.#texts.join("\n\n");
  }

  get isEmpty(): boolean {
    return this.#texts.length === 0 && !this.#hasFiles;
  }

  record(event: TurnEvent): void {
    const { clean, messages } = this.#settings;
    if (event.type === "tool-start") this.#tools++;
    else if (event.type === "resume") this.#resume = cleanDeep(event.state, storable);
    else if (event.type === "usage") {
      const model = event.model ? clean(event.model) : null;
      const before = this.#usage.get(model);
      this.#usage.set(model, {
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
   * Reads the files that the unposted text asks to send. The decision posts it all, and says whether there
   * was anything. A revoked owner is sent nothing more of the agent's.
   */
  async prepareReply(): Promise<Decision<boolean>> {
    const upTo = this.#texts.length;
    const text = this.#texts.slice(this.#posted).join("\n\n");
    const files = [...this.#files];
    const contents = text || files.length > 0 ? await composeAgentReply(this.#settings, text, files) : [];
    return (draft) => {
      if (draft.revoked) return false;
      draft.post(contents);
      draft.afterCommit(() => {
        this.#posted = upTo;
        this.#files.splice(0, files.length);
      });
      return contents.length > 0;
    };
  }

  /** Saves the agent's latest resume state, and returns the turn with the counts so far. */
  tally(draft: LaneDraft, turn: Turn): Turn {
    const resume = this.#resume;
    if (resume !== undefined && resume !== this.#savedResume) {
      draft.saveConversation({ ...draft.conversationOf(turn), resume });
      draft.afterCommit(() => {
        this.#savedResume = resume;
      });
    }
    const usage = [...this.#usage].map(([model, tokens]) => ({ model, ...tokens }));
    usage.sort((a, b) => total(b) - total(a));
    const isKnown = usage.some((row) => total(row) > 0);
    const sum = (field: keyof Tokens): number | null =>
      isKnown ? usage.reduce((amount, row) => amount + row[field], 0) : null;
    // The turn goes under the model that did most of its work.
    const model = usage.find((row) => row.model !== null)?.model ?? turn.model;
    return {
      ...turn,
      tools: this.#tools,
      model,
      inputTokens: sum("inputTokens"),
      outputTokens: sum("outputTokens"),
      ...(usage.length > 1 && { usage: usage.map((row) => ({ ...row, model: row.model ?? model })) }),
    };
  }
}
