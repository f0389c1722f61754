import { resolve } from "node:path";
import type { TranscriptionOptions } from "@coffer/provider-builtin";
import { expandTilde, type Home } from "../home/home.ts";
import type { Variables } from "../home/variables.ts";
import type { Mistakes } from "./mistakes.ts";
import type { Settings } from "./schema.ts";

/** How voice notes become text. */
export type Transcription =
  { readonly command: readonly string[]; readonly api_key?: undefined } | TranscriptionOptions;

/** Checks that the keys of `transcription:` belong together. */
export function readTranscription(
  { transcription }: Settings,
  home: Home,
  variables: Variables,
  mistakes: Mistakes,
): Transcription | undefined {
  if (!transcription) return undefined;
  const { command, api, model, base_url } = transcription;
  const mistake = (key: string, cause: string): undefined => void mistakes.add(["transcription", key], cause);
  if (command) {
    const [program = "", ...args] = command.map(expandTilde);
    if (api ?? model ?? base_url ?? transcription.api_key)
      return mistake("command", "use either a command or a model. Remove this key, or the others.");
    if (!program.trim())
      return mistake("command", "name the program first, as in [whisper-cli, --no-timestamps].");
    return { command: [program.includes("/") ? resolve(home.root, program) : program, ...args] };
  }
  if (!api)
    return mistake(
      "api",
      "this key is required, unless there is a command. Choose from: openai, openai-compatible.",
    );
  if (!model) return mistake("model", "this key is required. An example is whisper-1.");
  if (base_url) return { model, base_url, api_key: transcription.api_key };
  if (api !== "openai")
    return mistake("base_url", "this key is required. An example is http://127.0.0.1:8080/v1.");
  if (transcription.api_key) return { model, api_key: transcription.api_key };
  // OPENAI_API_KEY may be meant for the server in OPENAI_BASE_URL, so the two are taken together.
  const [api_key, address] = [variables.OPENAI_API_KEY?.trim(), variables.OPENAI_BASE_URL?.trim()];
  return api_key
    ? { model, api_key, base_url: address || undefined }
    : mistake("api_key", "set this key, or OPENAI_API_KEY.");
}
