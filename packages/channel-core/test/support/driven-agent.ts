import { PassThrough } from "node:stream";
import { expect } from "vitest";

/** A provider whose events, and whose answers to steering, come from the test. */
export function driven(extras = {}) {
  const turns = [];
  const steers = [];
  const provider = {
    async *run(request) {
      const events = new PassThrough({ objectMode: true });
      const ended = Promise.withResolvers();
      turns.push({
        request,
        emit: (event) => events.write(event),
        end: () => events.end(),
        ended: ended.promise,
      });
      request.signal.addEventListener("abort", () => events.end());
      yield* events;
      ended.resolve();
    },
    steer: (_conversationId, text) =>
      new Promise((resolve, reject) => steers.push({ text, resolve, reject })),
    ...extras,
  };
  const started = async (count) => {
    await expect.poll(() => turns.length).toBeGreaterThanOrEqual(count);
    return turns[count - 1];
  };
  return { provider, steers, started, prompts: () => turns.map(({ request }) => request.prompt) };
}
