import { errorMessage, type Logger } from "@coffer/channel-core";

const CHUNK_LENGTH = 64 * 1024;

/**
 * Streams an answer at its reader's pace. A failure before the first chunk is thrown, so it gets a status.
 * A later one errors the body, which cuts the connection: a part never passes for the whole.
 */
export async function download(
  source: AsyncIterable<Uint8Array>,
  headers: Record<string, string>,
  logger: Logger,
): Promise<Response> {
  const chunks = source[Symbol.asyncIterator]();
  let first: IteratorResult<Uint8Array> | undefined = await chunks.next();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      try {
        const next = first ?? (await chunks.next());
        first = undefined;
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      } catch (error) {
        logger.error({ cause: errorMessage(error) }, "A download broke off");
        throw new Error("The download broke off.");
      }
    },
    async cancel() {
      await chunks.return?.();
    },
  });
  return new Response(body, { headers });
}

/** Gathers small pieces of text into chunks that are worth a write. */
export async function* encodeInChunks(pieces: AsyncIterable<string>): AsyncGenerator<Uint8Array> {
  let text = "";
  for await (const piece of pieces) {
    text += piece;
    if (text.length < CHUNK_LENGTH) continue;
    yield Buffer.from(text);
    text = "";
  }
  if (text) yield Buffer.from(text);
}

/** One JSON array, with an item on each line. */
export async function* jsonArray(items: AsyncIterable<unknown>): AsyncGenerator<string> {
  let opened = false;
  for await (const item of items) {
    yield `${opened ? "," : "["}\n${JSON.stringify(item)}`;
    opened = true;
  }
  yield opened ? "\n]\n" : "[]\n";
}
