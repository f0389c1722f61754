import { setTimeout as sleep } from "node:timers/promises";

const { MODEL_URL, THINK_MS } = process.env;

export async function echo(prompt) {
  if (Number(THINK_MS) > 0) await sleep(Number(THINK_MS));
  return `Echo: ${prompt}`;
}

/** Undefined without a model, so that a bot which only echoes does not pay for the AI SDK. */
export const askModel = MODEL_URL ? await loadModel() : undefined;

async function loadModel() {
  const { generateText } = await import("ai");
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  const model = createOpenAICompatible({ name: "scripted", baseURL: MODEL_URL, apiKey: "dummy" })("scripted");
  // Not streamed: a streamed post is a placeholder and then edits a second apart, which is slower.
  return async (prompt) => (await generateText({ model, prompt })).text;
}
