import { extname } from "node:path";
import { CofferError } from "@coffer/agent-registry";
import { HttpClient } from "@coffer/http";
import { readFailure } from "./api-failure.ts";
import type { Environment } from "./environment-models.ts";
import { wordsIn } from "./words.ts";

/** A speech-to-text model behind OpenAI's `/audio/transcriptions`, or a server that imitates it. */
export interface TranscriptionOptions {
  readonly model: string;
  /** OpenAI's unless given. */
  readonly base_url?: string;
  readonly api_key?: string;
  /** Where `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` are looked up. */
  readonly environment?: Environment;
}

type Audio = { readonly name: string | undefined; readonly content: Uint8Array };

/** A `transcriber` for a switchboard. The SDK is loaded with the first voice note. */
export function modelTranscriber(
  options: TranscriptionOptions,
): (audio: Audio, signal: AbortSignal) => Promise<string> {
  const { model, base_url: baseURL = "https://api.openai.com/v1", api_key = "", environment = {} } = options;
  return async ({ name = "", content }, abortSignal) => {
    const { createOpenAI } = await import("@ai-sdk/openai");
    const http = new HttpClient({ environment });
    try {
      const { text } = await createOpenAI({ baseURL, apiKey: api_key, fetch: http.fetch })
        .transcription(model)
        .doGenerate({
          audio: content,
          // The API goes by the file's extension, which the SDK takes from this.
          mediaType: `audio/${/^\.(\w+)$/.exec(extname(name))?.[1] ?? "ogg"}`,
          // The one format that every such server has.
          providerOptions: { openai: { responseFormat: "json" } },
          abortSignal,
        });
      return text;
    } catch (thrown) {
      const explain = (language: "en" | "zh"): string =>
        readFailure(thrown, { name: model, api_key }, 0, wordsIn(language)).error.message;
      throw new CofferError("TRANSCRIPTION_FAILED", { en: explain("en"), zh: explain("zh") });
    } finally {
      await http.close();
    }
  };
}
