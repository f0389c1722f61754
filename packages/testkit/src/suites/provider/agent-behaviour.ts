import { SCRIPTED_MODELS } from "../../agents/launch.ts";
import { defaultScript } from "../../model/default-script.ts";
import type { ModelScript } from "../../model/script.ts";

/**
 * How the suite gets an agent to do things. Leave out what the agent cannot do, and the rules that need
 * it do not apply.
 */
export interface AgentBehaviour {
  /** A prompt whose reply holds `text`, all in one message. */
  repeat(text: string): string;
  /** A prompt whose reply holds the texts repeated earlier in its conversation. */
  readonly recall?: string;
  /** A prompt that fails the turn, and words that its error holds. */
  readonly fail?: { readonly prompt: string; readonly cause: string };
  /** A prompt whose turn goes on until it is stopped, and how many such turns are at work now. */
  readonly hang?: { readonly prompt: string; running(): number };
  /** A prompt whose reply names the model, a model other than the default, and one that does not exist. */
  readonly models?: { readonly prompt: string; readonly other: string; readonly unknown: string };
  /** The tokens of every `repeat` turn, cached input included. */
  readonly usage?: { readonly inputTokens: number; readonly outputTokens: number };
  /** Prompts that look like the agent's own commands. The reply to each, sent as it is, holds it. */
  readonly commands?: readonly string[];
}

export const UNKNOWN_MODEL = "no-such-model-9";
const USAGE = { inputTokens: 150, outputTokens: 25 };

export const suiteScript: ModelScript = (request) => {
  const answer = defaultScript(request);
  return typeof answer === "string" ? { text: answer, usage: { ...USAGE, cachedTokens: 40 } } : answer;
};

/** The behaviour of any agent whose model is played by `suiteScript`. */
export function scriptedBehaviour(hanging: () => number): AgentBehaviour {
  return {
    repeat: (text) => `say: ${text}`,
    recall: "recall",
    fail: { prompt: "fail", cause: "The script failed on purpose" },
    hang: { prompt: "hang", running: hanging },
    models: { prompt: "model", other: SCRIPTED_MODELS.other, unknown: UNKNOWN_MODEL },
    usage: USAGE,
    commands: ["/clear", "/compact", "/about", "/model other", "!echo hello", "--help"],
  };
}
