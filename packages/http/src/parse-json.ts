/** Gives undefined for text that is not JSON. `JSON.parse` would quote the text in its error, secrets included. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
