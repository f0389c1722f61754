import type { Transcriber } from "@coffer/channel-core";
import type { Config } from "../config/load-config.ts";

/** The configured transcriber. Its code is loaded with the first voice note. */
export function buildTranscriber({
  transcription,
  environment,
}: Pick<Config, "transcription" | "environment">): Transcriber | undefined {
  if (!transcription) return undefined;
  return async (audio, signal) => {
    const transcriber =
      "command" in transcription
        ? (await import("./command-transcriber.ts")).commandTranscriber(transcription.command, environment)
        : (await import("@coffer/provider-builtin")).modelTranscriber({ ...transcription, environment });
    return transcriber(audio, signal);
  };
}
