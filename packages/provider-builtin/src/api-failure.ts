import type { APICallError } from "@ai-sdk/provider";
import { CofferError, errorMessage } from "@coffer/agent-registry";
import type { RegisteredModel } from "./model-registry.ts";
import type { Words } from "./words.ts";

const LONGEST_RETRY_WAIT_MS = 60_000;
const LONGEST_CAUSE = 500;
/** Shorter keys are placeholders such as "ollama", and hiding them would garble the message. */
const SHORTEST_SECRET = 8;
/** OpenAI says this with status 429, like a rate limit, and Anthropic with 400, like a bad request. */
const OUT_OF_QUOTA =
  /insufficient[_ ](quota|balance|credit)|exceeded your current quota|credit balance is too low|reached your specified .*usage limit/i;

/** What a failed call means, with nothing of the request in it. */
export interface ApiFailure {
  readonly error: CofferError;
  /** Set when the same call may succeed after this long. */
  readonly retryInMs: number | undefined;
  /**
   * Set when the call may succeed with less of this in it. `content` is a refusal that names nothing, and
   * `unknown` a failure that may as well be the server's own.
   */
  readonly objectsTo: "pictures" | "length" | "content" | "unknown" | undefined;
  /** Set when the refusal names the tools. `unsupported` says that the model or its server takes none at all. */
  readonly tools?: "unsupported" | "refused";
}

export function readFailure(
  thrown: unknown,
  model: Pick<RegisteredModel, "name" | "api_key">,
  attempt: number,
  own: Words,
): ApiFailure {
  const { statusCode, responseBody, responseHeaders, isRetryable, cause }: Partial<APICallError> =
    Object(thrown);
  const answered = statusCode !== undefined && statusCode >= 300;
  // The SDK leaves the message empty for a body that is not in the API's error shape.
  let words = answered ? Object(thrown).message || responseBody || own.noReason : errorMessage(thrown);
  if (statusCode === 200 && cause) words = own.brokeOff(errorMessage(cause));
  if (model.api_key && model.api_key.length >= SHORTEST_SECRET)
    words = words.replaceAll(model.api_key, "[key]");

  // The errors have no `cause`, since the SDK's hold the whole conversation.
  const message = own.failure(
    words.trim().slice(0, LONGEST_CAUSE),
    model.name,
    answered ? statusCode : undefined,
  );
  const waitMs = Number(responseHeaders?.["retry-after"] ?? Number.NaN) * 1000;
  const passesSoon = waitMs <= LONGEST_RETRY_WAIT_MS;
  if (statusCode === 402 || (!passesSoon && OUT_OF_QUOTA.test(`${words} ${responseBody}`)))
    return { error: new CofferError("USAGE_LIMIT", message), retryInMs: undefined, objectsTo: undefined };
  const retryInMs = waitMs >= 0 ? waitMs : 1000 * 2 ** attempt;
  return {
    error: new CofferError("MODEL_FAILED", message),
    retryInMs: isRetryable && retryInMs <= LONGEST_RETRY_WAIT_MS ? retryInMs : undefined,
    objectsTo: answered ? objection(words, statusCode) : isRetryable ? undefined : "unknown",
    tools: toolObjection(words, statusCode),
  };
}

function toolObjection(words: string, status = 0): ApiFailure["tools"] {
  if (![400, 404, 422, 500, 501].includes(status) || !/\btools?\b|tool_choice|function.?call/i.test(words))
    return undefined;
  if (objection(words, status) === "length") return undefined;
  // As Ollama, OpenRouter, vLLM and llama.cpp put it.
  return /support tool|tools? .{0,20}not supported|requires --/i.test(words) ? "unsupported" : "refused";
}

/** No API has a code for these that the others share. */
function objection(words: string, status: number): ApiFailure["objectsTo"] {
  if (status === 429) return undefined;
  if (/image|vision|multimodal/i.test(words)) return "pictures";
  if (status === 413 || /context (length|window|size|limit)|too (long|large)/i.test(words)) return "length";
  if ([400, 415, 422].includes(status)) return "content";
  return status === 403 || status === 500 ? "unknown" : undefined;
}
