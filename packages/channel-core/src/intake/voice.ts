import type { AttachmentRef } from "../adapter/envelope.ts";
import { LIMITS } from "../settings/limits.ts";
import type { Lane } from "../turns/lane.ts";
import { download } from "../turns/material.ts";

/**
 * What was said in a voice note, or a notice of why that is not known. The message waits in the inbox
 * meanwhile, so after a crash it is transcribed again.
 */
export async function transcribe(
  lane: Lane,
  audio: AttachmentRef,
): Promise<{ text: string } | { notice: string }> {
  const { settings } = lane;
  const { transcriber, messages, clean, describe } = settings;
  if (!transcriber) return { notice: messages.noTranscriber };
  const abandoned = new AbortController();
  const timeout = AbortSignal.timeout(LIMITS.transcriptionMs);
  const signal = AbortSignal.any([abandoned.signal, timeout, lane.closed]);
  const listen = async (): Promise<string> => {
    const content = await download(settings, audio, signal);
    return transcriber({ name: audio.name, content }, signal);
  };
  // A transcriber that ignores the signal must not hold the lane.
  const givenUp = new Promise<never>((_resolve, reject) =>
    signal.addEventListener("abort", () => reject(signal.reason)),
  );
  try {
    const heard = await lane.arrivals.waitFor(Promise.race([listen(), givenUp]));
    if (heard === undefined) return { notice: messages.notTranscribed(messages.whyTranscriptionStopped) };
    const text = clean(heard).trim();
    return text ? { text } : { notice: messages.notTranscribed(messages.whyNoSpeech) };
  } catch (error) {
    lane.closed.throwIfAborted();
    return {
      notice: messages.notTranscribed(timeout.aborted ? messages.whyTranscriptionSlow : describe(error)),
    };
  } finally {
    abandoned.abort();
  }
}
