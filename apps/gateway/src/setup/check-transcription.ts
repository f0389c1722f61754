import { errorMessage, isCofferError } from "@coffer/agent-registry";
import type { Finding } from "@coffer/channel-core";
import type { Config } from "../config/load-config.ts";
import { buildTranscriber } from "../wiring/transcriber.ts";

const PATIENCE_MS = 30_000;
/** Begins a WAV file of one second: 16 kHz, 16 bits, one channel. */
const WAV_HEADER = "52494646247d000057415645666d74201000000001000100803e0000007d00000200100064617461007d0000";
const WAV_DATA_BYTES = 32_000;

/** Has the transcriber, if there is one, listen to a second of silence. */
export async function checkTranscription(config: Config): Promise<Finding[]> {
  const transcriber = buildTranscriber(config);
  if (!transcriber) return [];
  const content = Buffer.concat([Buffer.from(WAV_HEADER, "hex"), Buffer.alloc(WAV_DATA_BYTES)]);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    await transcriber({ name: "silence.wav", content }, signal);
    return [{ level: "ok", message: "It took a second of silence as a test." }];
  } catch (error) {
    // A command may be slow, or be made for Ogg files alone.
    const ran = "command" in Object(config.transcription) && !isCofferError(error, "NO_TRANSCRIBER");
    const cause = signal.aborted ? `no answer came in ${PATIENCE_MS / 1000} s` : errorMessage(error);
    const message = `A test with a silent WAV file failed: ${cause}. Check the transcription: section.`;
    return [{ level: ran ? "warning" : "error", message }];
  }
}
