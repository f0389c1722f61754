const EVERY_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

export function size(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Passes `chunks` on, and shows how far they have come on standard error, if that is a terminal. */
export async function* withProgress(
  label: string,
  chunks: AsyncIterable<Uint8Array>,
  total?: number,
): AsyncGenerator<Uint8Array> {
  if (!process.stderr.isTTY) return yield* chunks;
  let bytes = 0;
  let shownAt = Number.NEGATIVE_INFINITY;
  try {
    for await (const chunk of chunks) {
      bytes += chunk.length;
      if (performance.now() - shownAt >= EVERY_MS) {
        shownAt = performance.now();
        const share = total ? ` of ${size(total)} (${Math.floor((bytes / total) * 100)}%)` : "";
        process.stderr.write(`${CLEAR_LINE}${label} ${size(bytes)}${share}`);
      }
      yield chunk;
    }
  } finally {
    process.stderr.write(CLEAR_LINE);
  }
}
