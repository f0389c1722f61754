import { unescape as percentDecode } from "node:querystring";
import { type Code, codeFinder } from "./find-code.ts";
import { withPlainLineEnds } from "./markdown-dialect.ts";

const REQUEST = new RegExp(
  [
    // `[[send: a.csv]]`, perhaps with escaped brackets, or made into a link.
    /(?:\\?\[){2}[ *]{0,3}send[ *]{0,3}[:：](?<path>(?:(?!\[\[).){1,1000}?)(?:\\?\]){2}(?!\])(?:\([^\s()]{0,1000}\))?/,
    // Single brackets count only on a line of their own.
    /\[send[:：](?<single>[^[\]\n]{1,1000})\](?:\([^\s()]{0,1000}\))?/,
    // The download link that some models are trained to write.
    /!?\[(?<label>[^[\]\n]{0,200})\]\((?<link>sandbox:[^()\n]{1,1000})\)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gi",
);
const WRAPPED = /^(?:(\*\*|["'`*])(?<same>.+)\1|[<“‘「](?<paired>.+)[>”’」])$/;
const LINK = /^!?\[.*\]\((.+)\)$/;
const PLACEHOLDER = /^(?:<?(?:path|file|file ?name|file[ _]?path)>?|(?:relative\/)?path\/to\/.*|\.{3}|…|)$/i;
const MARKS = "*_`~";
/** A line's bullet, number or checkbox. */
const MARKER = /^[\s>]*(?:\d+[.)]|[-+*] \[[ xX]\])/;
const SENTENCE_END = /[.:!?。：！？—][\s*_]*$/;
const EXPLAINS = /example|syntax|like this|e\.g\.|directive|例如|比如|语法/i;
/** How much of a line is read on each side of a request. */
const CONTEXT = 200;

/** An agent's words without its requests to send files, and the paths that it asked for, each once. */
export interface FileRequests {
  readonly words: string;
  readonly paths: readonly string[];
}

/**
 * Takes the `[[send: path]]` requests out of an agent's Markdown, however they are styled. One in a code
 * block, or in inline code within a sentence, is an example: it stays, and is not obeyed.
 */
export function takeFileRequests(markdown: string): FileRequests {
  if (markdown.search(REQUEST) < 0) return { words: markdown, paths: [] };
  const source = withPlainLineEnds(markdown);
  const codeAt = codeFinder(source);
  const paths = new Set<string>();
  const lines: string[] = [];
  let offset = 0;
  for (const line of source.split("\n")) {
    const start = offset;
    offset += line.length + 1;
    const rest = takeFromLine(line, (index) => codeAt(start + index), paths);
    if (rest !== undefined) lines.push(rest);
  }
  return { words: paths.size > 0 ? lines.join("\n").trimEnd() : markdown, paths: [...paths] };
}

/** The line less its requests, or undefined if it held nothing else. */
function takeFromLine(
  line: string,
  codeAt: (index: number) => Code | undefined,
  paths: Set<string>,
): string | undefined {
  if (line.search(REQUEST) < 0) return line;
  const alone = !hasWords(line.replace(REQUEST, "").replace(MARKER, ""));
  let rest = "";
  let copied = 0;
  let examples = 0;
  for (const match of line.matchAll(REQUEST)) {
    const { path, link, single, label } = match.groups ?? {};
    const file = pathOf(path ?? link ?? single ?? "");
    const [start, end] = withMarks(line, match.index, match.index + match[0].length);
    const before = line.slice(Math.max(0, start - CONTEXT), start).replace(REQUEST, "");
    const after = line.slice(end, end + CONTEXT).replace(REQUEST, "");
    const ownSentence = (SENTENCE_END.test(before) || !hasWords(before)) && !hasWords(after);
    const code = codeAt(match.index);
    const onlyCode = code !== undefined && code.end - code.start <= end - start;
    const shown = code && (code.block || !onlyCode || !ownSentence || EXPLAINS.test(before));
    if (shown || PLACEHOLDER.test(file) || (single && !alone)) {
      examples++;
      continue;
    }
    paths.add(file);
    // Within a sentence the file's name takes its place, so that the sentence still reads.
    const name = label || `\`${file.slice(file.lastIndexOf("/") + 1).replaceAll("`", "'")}\``;
    rest += line.slice(copied, start) + (ownSentence && !line.includes("|") ? "" : name);
    copied = end;
  }
  if (alone && examples === 0) return undefined;
  return copied === 0 ? line : (rest + line.slice(copied)).trimEnd();
}

function hasWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

/** Widens a stretch over the style marks that enclose it alone. */
function withMarks(line: string, start: number, end: number): [number, number] {
  let width = 0;
  while (MARKS.includes(line[end + width] ?? " ") && line[start - width - 1] === line[end + width]) width++;
  return [start - width, end + width];
}

function pathOf(written: string): string {
  const path = written.trim().replace(/^\*+ /, "");
  const { same, paired } = WRAPPED.exec(path)?.groups ?? {};
  const inner = same ?? paired;
  if (inner) return pathOf(inner);
  const target = LINK.exec(path)?.[1] ?? /^(?:file:\/\/|sandbox:)(.+)/.exec(path)?.[1];
  return target ? pathOf(percentDecode(target)) : path.replace(/\\(?=[_*[\]() ])/g, "");
}
