const NEWLINE = 0x0a;

/** The longest line that an agent may print. Lines carry whole pictures and files, in base64. */
export const MAX_LINE_BYTES = 64 * 1024 * 1024;

/**
 * Makes a function that takes a stream's chunks and calls `onLine` for each whole line. It returns
 * false once a line is past the limit: `readline` would go on buffering such a line without bound.
 */
export function lineSplitter(onLine: (line: string) => void): (chunk: Buffer) => boolean {
  let parts: Buffer[] = [];
  let size = 0;
  return (chunk) => {
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(NEWLINE, start);
      const part = chunk.subarray(start, end === -1 ? undefined : end);
      size += part.length;
      if (size > MAX_LINE_BYTES) return false;
      parts.push(part);
      if (end === -1) break;
      const line = Buffer.concat(parts, size).toString();
      parts = [];
      size = 0;
      start = end + 1;
      onLine(line);
    }
    return true;
  };
}
