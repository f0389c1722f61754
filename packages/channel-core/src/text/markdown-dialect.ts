import createMarkdownIt, { type MarkdownIt, type StateInline } from "markdown-it";

/** Well short of markdown-it's own limit of 100, past which it drops text. */
const MAX_BLOCK_LEVEL = 40;

/** Stretches in which a backslash or an underscore is no markup. Each begins where a text run ends. */
const VERBATIM = sticky([
  // The rest of a bare URL, less any emphasis that closes after it.
  /(?<=\bhttps?):\/\/[\w!#$%&'+,./:;=?@~-]*[a-zA-Z\d/=]/,
  // A Windows path, after its drive, variable or dot.
  /(?<=\b[a-zA-Z]:|%\w{1,40}%|(?:^|\s)\.\.?)\\(?!\\)[\w$.\\{}-]+/,
  // A network share.
  /(?<!\S)\\\\[\w$.-]+\\[\w$.\\-]*/,
  // The backslash of `src\.env` and `\d+\.\d+`.
  /(?<!\d)\\(?=\.\S)/,
  // The underscore of `pages/_app`.
  /(?<=\/)_(?=[a-zA-Z\d])/,
  // `__init__`
  /(?<!\w)__[a-zA-Z\d]\w{0,60}__(?!\w)/,
  // The stars of `src/**/*.ts`.
  /(?<=\/)\*\*?(?=\/|\.\w)|\*\*\/\*(?!\*)/,
  // The star of `2*3` and `2**8`.
  /(?<=[a-zA-Z\d])\*(?=[a-zA-Z\d])|(?<=\d)\*\*(?=\d)/,
]);

const CJK = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\uff00-\uffef]/u;

let parser: MarkdownIt | undefined;

/** CommonMark with tables and strikethrough, bent wherever it would damage what agents write. */
export function markdownParser(): MarkdownIt {
  parser ??= buildParser();
  return parser;
}

/** Markdown as the parser reads it: with no BOM, and with `\n` at the end of each line. */
export function withPlainLineEnds(markdown: string): string {
  return markdown.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

function buildParser(): MarkdownIt {
  // Link definitions stay as text: one that nothing refers to, such as a footnote, would vanish.
  const markdown = createMarkdownIt().disable(["reference", "linkify", "replacements", "smartquotes"]);
  // Targets come through as typed, and the walker decides which of them become links.
  markdown.validateLink = () => true;
  markdown.normalizeLink = (url) => url;
  markdown.normalizeLinkText = (url) => url;
  markdown.inline.ruler.after("text", "verbatim", verbatim);
  markdown.inline.ruler.at("newline", lineBreak);
  flattenDeepBlocks(markdown);
  endQuotesAtUnmarkedLines(markdown);
  allowEmphasisBesideCjk(markdown);
  return markdown;
}

function verbatim(state: StateInline, silent: boolean): boolean {
  VERBATIM.lastIndex = state.pos;
  if (!VERBATIM.test(state.src)) return false;
  const end = Math.min(VERBATIM.lastIndex, state.posMax);
  if (!silent) state.pending += state.src.slice(state.pos, end);
  state.pos = end;
  return true;
}

/** CommonMark drops a line's indentation, which is the whole shape of a stack trace or a file tree. */
function lineBreak(state: StateInline, silent: boolean): boolean {
  if (state.src[state.pos] !== "\n") return false;
  if (!silent) {
    state.pending = state.pending.trimEnd();
    state.push("softbreak", "br", 0);
  }
  state.pos++;
  return true;
}

function flattenDeepBlocks({ block }: MarkdownIt): void {
  const paragraph = block.ruler.getRules("").at(-1);
  block.ruler.before(
    "table",
    "too_deep",
    (state, ...rest) => state.level >= MAX_BLOCK_LEVEL && paragraph?.(state, ...rest) === true,
  );
}

/** As chat apps do. CommonMark's lazy continuation also takes quadratic time on some inputs. */
function endQuotesAtUnmarkedLines({ block }: MarkdownIt): void {
  block.ruler.before(
    "paragraph",
    "quote_end",
    (state, _start, _end, silent) => silent && state.parentType === "blockquote",
    { alt: ["blockquote"] },
  );
}

/** CommonMark wants a space after `**注意：**`, which these scripts do not use. */
function allowEmphasisBesideCjk({ inline }: MarkdownIt): void {
  inline.State = class extends inline.State {
    override scanDelims(start: number, canSplitWord: boolean): ReturnType<StateInline["scanDelims"]> {
      const run = super.scanDelims(start, canSplitWord);
      const before = this.src[start - 1] ?? " ";
      const after = this.src[start + run.length] ?? " ";
      if (run.length < 2 || !canSplitWord || !CJK.test(before + after)) return run;
      return { length: run.length, can_open: /\S/.test(after), can_close: /\S/.test(before) };
    }
  };
}

function sticky(alternatives: readonly RegExp[]): RegExp {
  return new RegExp(alternatives.map((pattern) => pattern.source).join("|"), "y");
}
