/** Quotes text so that a POSIX shell reads it as one word, and expands nothing in it. */
export function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
