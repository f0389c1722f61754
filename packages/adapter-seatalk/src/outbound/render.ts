import { type RichText, type TextRun, textRuns } from "@coffer/channel-core";

/** A text as SeaTalk takes it: `format` 1 is its Markdown, 2 is plain. */
export interface Rendered {
  readonly format: 1 | 2;
  readonly content: string;
}

type Look = "plain" | "bold" | "italic" | "code" | "pre";

interface Run {
  readonly look: Look;
  text: string;
}

const MARKS = { plain: "", bold: "**", italic: "*", code: "`" };
const URL_OR_MARKUP = /https?:\/\/[!-~]+|[*_~`]/g;
/** SeaTalk has no escape for a backslash or for a sign that starts a list, and none within a URL. */
const UNESCAPABLE = /\\(?![\p{L}\p{N} ])|\n[^\S\n]*[-+] /u;
const MARKUP_IN_URL = /^http.*(?:[*`\\]|__|~~)/;
const LIST_NUMBER = /(\n|^)[^\S\n]*\d+(?=\.\s)/g;
const MENTION_TAG = /<\s*mention-tag/i;

/**
 * Renders spans in SeaTalk's Markdown. A text that Markdown could not carry exactly goes plain, which
 * costs only its styling: so does one with a mention tag, which nothing else is known to disarm.
 */
export function render(text: RichText): Rendered {
  if (text.spans.length === 0) return { format: 2, content: text.text.toWellFormed() };
  const runs = tighten(toRuns(text));
  const plain = runs.map((run) => run.text).join("");
  const styled = runs.some((run) => run.look !== "plain");
  return styled && runs.every(canMarkUp) && !MENTION_TAG.test(plain)
    ? { format: 1, content: runs.map(markUp).join("").toWellFormed() }
    : { format: 2, content: plain.toWellFormed() };
}

/** Flattens spans, as SeaTalk promises no nesting, and writes out those that it lacks. */
function toRuns(source: RichText): Run[] {
  const pieces = textRuns(source).flatMap((run) =>
    run.text.split(/(\n)/).flatMap((text) => (text ? [{ ...run, text }] : [])),
  );
  const runs: Run[] = [];
  let label = "";
  pieces.forEach((piece, index) => {
    const [previous, next] = [pieces[index - 1], pieces[index + 1]];
    if (piece.quote && !piece.pre && (previous?.text ?? "\n") === "\n") append(runs, "plain", "> ");
    if (piece.strikethrough && !previous?.strikethrough) append(runs, "plain", "~~");
    append(runs, lookOf(piece), piece.text);
    if (piece.strikethrough && !next?.strikethrough) append(runs, "plain", "~~");
    if (!piece.url) return;
    label += piece.text;
    if (next?.url === piece.url) return;
    if (piece.url !== label && piece.url !== `mailto:${label}`) append(runs, "plain", ` (${piece.url})`);
    label = "";
  });
  return runs;
}

/** A mark must touch the word that it styles, and italic's single star must touch no other. */
function tighten(loose: readonly Run[]): Run[] {
  const runs: Run[] = [];
  loose.forEach(({ look, text }, index) => {
    const crowded =
      look === "italic" && [loose[index - 1], loose[index + 1]].some((run) => run?.look === "bold");
    const marked = look === "pre" ? text : text.trim();
    const lead = text.indexOf(marked);
    append(runs, "plain", text.slice(0, lead));
    append(runs, crowded ? "plain" : look, marked);
    append(runs, "plain", text.slice(lead + marked.length));
  });
  return runs;
}

function append(runs: Run[], look: Look, text: string): void {
  const last = runs.at(-1);
  if (last?.look === look) last.text += text;
  else if (text !== "") runs.push({ look, text });
}

function lookOf({ text, pre, code, bold, italic }: TextRun): Look {
  if (pre) return "pre";
  if (text === "\n") return "plain";
  if (code) return text.includes("`") || text.trimEnd().endsWith("\\") ? "plain" : "code";
  return bold ? "bold" : italic ? "italic" : "plain";
}

function canMarkUp({ look, text }: Run, index: number): boolean {
  if (look === "pre") return fenceFor(text) !== undefined;
  if (look === "code") return true;
  if (UNESCAPABLE.test(index === 0 ? `\n${text}` : text)) return false;
  return !text.match(URL_OR_MARKUP)?.some((match) => MARKUP_IN_URL.test(match));
}

/** A longer fence is not known to work, so code that holds one kind gets the other. */
function fenceFor(code: string): string | undefined {
  return ["```", "~~~"].find((fence) => !code.includes(fence));
}

function markUp({ look, text }: Run, index: number, runs: readonly Run[]): string {
  if (look === "pre") {
    // The language is left out: SeaTalk is not known to read it.
    const fence = fenceFor(text);
    const before = (runs[index - 1]?.text ?? "\n").endsWith("\n") ? "" : "\n";
    const after = (runs[index + 1]?.text ?? "\n").startsWith("\n") ? "" : "\n";
    return `${before}${fence}\n${text}\n${fence}${after}`;
  }
  if (look === "code") return MARKS.code + text + MARKS.code;
  const escaped = text.replace(URL_OR_MARKUP, (match) => (match.length === 1 ? `\\${match}` : match));
  if (look !== "plain") return MARKS[look] + escaped + MARKS[look];
  // Left as a list, an item could be given another number.
  return escaped.replace(LIST_NUMBER, (match, lineStart) =>
    lineStart || index === 0 ? `${match}\\` : match,
  );
}
