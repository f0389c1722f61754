import type { RichText } from "./rich-text.ts";
import { spellOutLinks } from "./spell-out-links.ts";
import type { TextRun } from "./text-runs.ts";
import { type Structure, type TextNode, textTree } from "./text-tree.ts";

/** How a platform's Markdown differs from CommonMark with tables and strikethrough. */
export interface MarkdownDialect extends Structure {
  /** The deepest heading level. Deeper headings get this one. */
  readonly maxHeading?: number;
  /** Which URLs may be links. The others are written out after their label. */
  readonly linkable?: (url: string) => boolean;
  /** `\*` and `<https://bare.url>`, or `&#42;` for both. The default is `backslash`. */
  readonly escape?: "backslash" | "entity";
  /** False where no fence can be longer than three backticks. Zero-width spaces then part those in code. */
  readonly longFences?: boolean;
  /** True where a line's leading spaces show as they are. Otherwise they become no-break spaces. */
  readonly keepsIndent?: boolean;
  /** A global pattern for mentions that escaping does not disarm. Outside code, each gets a zero-width space. */
  readonly mentions?: RegExp;
}

const ZERO_WIDTH = "\u200b";
const BARE_URL = /(https?:\/\/[!#-;=?-_a-~]*[\w/=#])/;
const MARKUP = /[\\`*_~|[\]<>]|&(?=#?\w+;)/g;
/** Headings, bullets, underlines, table rules and list numbers. The last character is the one to escape. */
const LINE_MARKUP = /^[ \t]*(?:[-+#=:]|\d+[.)](?=\s|$))/;
const WORD = /[\p{L}\p{N}\p{M}]/u;
/** What may touch a mark from outside, whatever is inside it. */
const BOUNDARY = /^$|[\s\p{P}!-/:-@[-`{-~]/u;
const ALIGNMENTS = { left: "---", center: ":-:", right: "--:" };

/**
 * Writes a text as Markdown in which nothing but its own spans and blocks is markup. Where Markdown
 * cannot express a style, the style is dropped and the characters stay.
 */
export function toMarkdown(text: RichText, dialect: MarkdownDialect = {}): string {
  const source = spellOutLinks(
    text,
    (link) => link.type === "link" && dialect.linkable?.(link.url) === false,
  );
  return new MarkdownWriter(dialect).nodes(textTree(source, dialect)).toWellFormed();
}

class MarkdownWriter {
  readonly #dialect: MarkdownDialect;

  constructor(dialect: MarkdownDialect) {
    this.#dialect = dialect;
  }

  nodes(nodes: readonly TextNode[]): string {
    let delimiter = ".";
    return nodes
      .map((node, index) => {
        const previous = nodes[index - 1];
        // Two lists in a row would be joined and renumbered, unless their delimiters differ.
        const followsNumbers = previous?.type === "list" && previous.first !== undefined;
        delimiter = followsNumbers && delimiter === "." ? ")" : ".";
        const markdown = this.#node(node, delimiter);
        if (!previous) return markdown;
        return (node.spaced || needsEmptyLine(previous, node) ? "\n\n" : "\n") + markdown;
      })
      .join("");
  }

  #node(node: TextNode, delimiter: string): string {
    switch (node.type) {
      case "paragraph":
        return this.#inline(node.runs).split("\n").map(this.#guardLine, this).join("\n");
      case "heading": {
        const title = this.#inline(oneLine(node.runs)).replace(/#(?=\s*$)/, (mark) => this.#escapeMark(mark));
        return `${"#".repeat(Math.min(node.level, this.#dialect.maxHeading ?? 6))} ${title}`;
      }
      case "rule":
        return "___";
      case "quote":
        return `> ${this.nodes(node.children).replaceAll("\n", "\n> ")}`;
      case "code": {
        const code = this.#partBackticks(node.text, /``(?=`)/g);
        const fence = "`".repeat(Math.max(3, longestBackticks(code) + 1));
        return `${fence}${/^[\w+#.-]+$/.exec(node.language ?? "")?.[0] ?? ""}\n${code}\n${fence}`;
      }
      case "list":
        return node.items
          .map(({ checked, children }, index) => {
            const marker = node.first === undefined ? "- " : `${node.first + index}${delimiter} `;
            const box = checked === undefined ? "" : checked ? "☑ " : "☐ ";
            const gap = box && children[0]?.type !== "paragraph" ? "\n\n" : "";
            const content = box + gap + this.nodes(children);
            // Three empty items within each other would read as a rule.
            return marker + (content || ZERO_WIDTH).replaceAll("\n", `\n${" ".repeat(marker.length)}`);
          })
          .join("\n");
      case "table": {
        const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
        const row = (cells: readonly (readonly TextRun[])[]): string => line(cells.map(this.#cell, this));
        const rule = line(node.align.map((alignment) => ALIGNMENTS[alignment]));
        return [row(node.header), rule, ...node.rows.map(row)].join("\n");
      }
    }
  }

  /** A pipe ends a cell even in code, so code that has one goes as escaped text. */
  #cell(runs: readonly TextRun[]): string {
    const safe = oneLine(runs).map((run) => (run.code && run.text.includes("|") ? { text: run.text } : run));
    return this.#inline(safe, false);
  }

  #guardLine(line: string): string {
    const guarded = line.replace(
      LINE_MARKUP,
      (start) => start.slice(0, -1) + this.#escapeMark(start.slice(-1)),
    );
    if (this.#dialect.keepsIndent) return guarded;
    return guarded.replace(/^[ \t]+/, (indent) => indent.replaceAll("\t", "    ").replaceAll(" ", "\u00a0"));
  }

  #inline(runs: readonly TextRun[], bareUrls = true): string {
    const pieces: string[] = [];
    for (let index = 0; index < runs.length; ) {
      const { url } = runs[index] as TextRun;
      const start = index;
      while (index < runs.length && runs[index]?.url === url) index++;
      const label = this.#styled(runs.slice(start, index), bareUrls && !url);
      if (!url) {
        // Before a link, `!` would make it a picture.
        pieces.push(index < runs.length ? label.replace(/!$/, (mark) => this.#escapeMark(mark)) : label);
      } else if (this.#dialect.linkable?.(url) === false) {
        pieces.push(`${label} (${this.#escape(url, false)})`);
      } else {
        const target = url.replace(/[\s()<>\\|`]/g, (mark) =>
          encodeURI(mark).replace("(", "%28").replace(")", "%29"),
        );
        pieces.push(`[${label}](${target})`);
      }
    }
    return pieces.join("");
  }

  /** Marks never nest or cross a line, which every dialect reads alike. */
  #styled(runs: readonly TextRun[], bareUrls: boolean): string {
    const parts = runs.flatMap((run) =>
      run.text.split(/(\n)/).flatMap((text) => (text ? [{ ...run, text }] : [])),
    );
    let markdown = "";
    /** Unstyled text is escaped in one piece, since markup or a mention may span several runs. */
    let plain = "";
    let previous: TextRun | undefined;
    for (const [index, part] of parts.entries()) {
      const [lead, core, tail] = trimmed(part, plain.slice(-1), parts[index + 1]?.text[0] ?? "");
      const touches = plain + lead === "" && previous !== undefined && !previous.code === !part.code;
      const marked = touches ? "" : part.code ? this.#code(core) : this.#emphasis(part, core, bareUrls);
      if (marked === "") {
        plain += part.text;
        continue;
      }
      markdown += this.#escape(plain + lead, bareUrls) + marked;
      plain = tail;
      previous = part;
    }
    return markdown + this.#escape(plain, bareUrls);
  }

  #emphasis(run: TextRun, core: string, bareUrls: boolean): string {
    const stars = (run.bold ? "**" : "") + (run.italic ? "*" : "");
    const mark = run.strikethrough ? "~~" : stars;
    return mark && core && mark + this.#escape(core, bareUrls) + mark;
  }

  #code(text: string): string {
    if (text === "") return "";
    const code = this.#partBackticks(text, /`(?=`)/g);
    const ticks = "`".repeat(longestBackticks(code) + 1);
    const padding = ticks.length > 1 ? " " : "";
    return ticks + padding + code + padding + ticks;
  }

  #partBackticks(code: string, pattern: RegExp): string {
    return this.#dialect.longFences === false ? code.replace(pattern, `$&${ZERO_WIDTH}`) : code;
  }

  #escape(text: string, bareUrls: boolean): string {
    const { mentions, escape: style } = this.#dialect;
    const disarmed = mentions
      ? text.replace(mentions, (found) => found[0] + ZERO_WIDTH + found.slice(1))
      : text;
    const pieces = bareUrls && style !== "entity" ? disarmed.split(BARE_URL) : [disarmed];
    // A backslash in a URL would become part of it.
    return pieces
      .map((piece, index) =>
        index % 2 === 1 ? `<${piece}>` : piece.replace(MARKUP, (mark) => this.#escapeMark(mark)),
      )
      .join("");
  }

  #escapeMark(mark: string): string {
    return this.#dialect.escape === "entity" ? `&#${mark.charCodeAt(0)};` : `\\${mark}`;
  }
}

/**
 * Parts a run into what goes before, between and after its marks. A mark must touch a visible character
 * inside, and a letter or digit if it touches one outside: `**Note:**this` is not bold.
 */
function trimmed({ text, code }: TextRun, before: string, after: string): [string, string, string] {
  const characters = [...text];
  const edge = (outside: string) => (character: string) =>
    code || BOUNDARY.test(outside) ? /\S/.test(character) : WORD.test(character);
  const start = characters.findIndex(edge(/^\s/.test(text) ? "" : before));
  const end = characters.findLastIndex(edge(/\s$/.test(text) ? "" : after)) + 1;
  // A URL is written in angle brackets, which are no letters.
  const crowdedUrl = !code && BARE_URL.test(text) && !(BOUNDARY.test(before) && BOUNDARY.test(after));
  if (start < 0 || end <= start || crowdedUrl) return [text, "", ""];
  const piece = (from: number, to?: number): string => characters.slice(from, to).join("");
  return [piece(0, start), piece(start, end), piece(end)];
}

/** Whether the second block would otherwise be read as more of the first. */
function needsEmptyLine(first: TextNode, second: TextNode): boolean {
  if (first.type === "heading" || first.type === "code") return false;
  if (first.type !== "paragraph") return true;
  return second.type === "table" || (second.type === "list" && (second.first ?? 1) !== 1);
}

function oneLine(runs: readonly TextRun[]): TextRun[] {
  return runs.map((run) => ({ ...run, text: run.text.replaceAll("\n", " ") }));
}

function longestBackticks(code: string): number {
  return (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
