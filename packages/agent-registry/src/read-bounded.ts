/** All of a stream's bytes, or undefined as soon as there are more than `limit`. */
export async function readBounded(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  limit: number,
): Promise<Buffer | undefined> {
  const kept: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > limit) return undefined;
    kept.push(chunk);
  }
  return Buffer.concat(kept);
}
