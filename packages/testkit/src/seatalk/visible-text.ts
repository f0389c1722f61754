const MENTION = /<mention-tag\s+target="seatalk:\/\/user\?(?:id|email)=([^"]*)"\s*\/>/g;
const INLINE = new RegExp(
  [
    // A backslash in a URL is part of it.
    /(?<url>https?:\/\/[^\s*`\u0080-\uffff]+)/,
    /\\(?<escaped>[*_~`]|(?<=^\s*\d+\\)\.)/,
    /`(?<code>[^`]+)`/,
    /\*\*(?<stars>(?:\\\*|[^*\s])(?:(?:\\\*|[^*])*?(?:\\\*|[^*\s\\]))??)\*\*/,
    /__(?<bars>\S(?:.*?\S)?)__/,
    /\*(?<star>(?:\\\*|[^*\s])(?:(?:\\\*|[^*])*?(?:\\\*|[^*\s\\]))??)\*/,
    /(?<!\S)_(?<bar>\S(?:.*?\S)?)_(?!\S)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gs",
);

/** What a reader sees of Markdown (`format` 1), and whom it notifies. */
export function renderMarkdown(source: string): { text: string; mentions: string[] } {
  const mentions: string[] = [];
  // Nothing says that code protects a mention, so here it does not.
  const mentioned = source.replace(MENTION, (_, target: string) => {
    mentions.push(target);
    return target === "0" ? "@All" : `@${target}`;
  });

  const lines: string[] = [];
  let fence: string | undefined;
  let number = 0;
  for (const line of mentioned.split("\n")) {
    const marks = /^\s*(```|~~~)(.*)$/s.exec(line);
    if (marks && (fence === undefined || fence === marks[1])) {
      fence = fence === undefined ? marks[1] : undefined;
      // A language is not understood: it shows as the first line of the code.
      if (marks[2]) lines.push(marks[2]);
    } else if (fence !== undefined) {
      lines.push(line);
    } else {
      // A list counts from one, whatever was typed.
      number = /^\s*\d+\. /.test(line) ? number + 1 : 0;
      const listed = number > 0 ? line.replace(/\d+/, String(number)) : line.replace(/^(\s*)[-*+] /, "$1• ");
      lines.push(renderInline(listed));
    }
  }
  return { text: lines.join("\n"), mentions };
}

function renderInline(line: string): string {
  return line.replace(INLINE, (...match) => {
    const { url, escaped, code, stars, bars, star, bar } = match.at(-1) as Record<string, string | undefined>;
    return url ?? escaped ?? code ?? renderInline(stars ?? bars ?? star ?? bar ?? "");
  });
}
