type Rule = readonly [pattern: RegExp, show: (inner: string) => string];

const asIs = (inner: string): string => inner;

/** In the client's order of precedence. Group 1 is what is left to show. */
const RULES: readonly Rule[] = [
  [/```(?:[\w+\-.#]+?\n)?\n*([^\n][\s\S]*?)\n*```/y, asIs],
  [/\\([^0-9A-Za-z\s])/y, asIs],
  [/<([^: >]+:\/[^ >]+)>/y, asIs],
  // A backslash is shown as it is inside an address, and inside a link's label.
  [/(https?:\/\/[^\s<]+[^<.,:;"')\]\s])/y, asIs],
  [/\[([^[\]\n]+)\]\(<?https?:\/\/[^\s<>()]+>?\)/y, (label) => visibleText(label.replaceAll("\\", "\\\\"))],
  [/``([\s\S]*?[^`])``(?!`)/y, (code) => code.replace(/^ (?= *`)|(?<=` *) $/g, "")],
  [/`([^`]+)`(?!`)/y, asIs],
  [/\*\*((?:\\[\s\S]|[^\\])+?)\*\*(?!\*)/y, visibleText],
  [/__((?:\\[\s\S]|[^\\])+?)__(?!_)/y, visibleText],
  [/\*(?=\S)((?:\*\*|\\[\s\S]|\s+(?:\\[\s\S]|[^\s*\\]|\*\*)|[^\s*\\])+?)\*(?!\*)/y, visibleText],
  [/_((?:__|\\[\s\S]|[^\\_])+?)_\b/y, visibleText],
  [/~~([\s\S]+?)~~(?!_)/y, visibleText],
  [/\|\|([\s\S]+?)\|\|/y, () => "▇▇▇"],
  [/<((?:@[!&]?|#|t:|a?:\w+:|\/[\w -]+:)\d+)(?::\w)?>/y, () => "[tag]"],
  [/(?<=^|\n)(?:>(?:>>)? +)?(?:#{1,3} +|-# +)()|(?<=^|\n)>(?:>>)? /y, () => ""],
];

/** What a reader sees of a message's content. */
export function visibleText(content: string): string {
  let shown = "";
  for (let at = 0; at < content.length; ) {
    const [text, length] = nextPiece(content, at);
    shown += text;
    at += length;
  }
  return shown;
}

function nextPiece(content: string, at: number): [text: string, length: number] {
  for (const [pattern, show] of RULES) {
    pattern.lastIndex = at;
    const match = pattern.exec(content);
    if (match) return [show(match[1] ?? ""), match[0].length];
  }
  return [content.charAt(at), 1];
}
