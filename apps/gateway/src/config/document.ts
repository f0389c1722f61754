import { CofferError, errorMessage } from "@coffer/agent-registry";
import {
  type Document,
  type ErrorCode,
  isMap,
  isNode,
  isScalar,
  LineCounter,
  parseDocument,
  visit,
} from "yaml";
import type { Path } from "./mistakes.ts";

/** A parsed config file. */
export interface ConfigDocument {
  readonly value: unknown;
  /** The line of the deepest part of `path` that the file has. */
  lineOf(path: Path): number | undefined;
}

const QUOTE = "Put the value in quotes.";

// The parser's own messages can quote the file, and so a secret.
const CAUSES: Partial<Record<ErrorCode, string>> = {
  DUPLICATE_KEY: "this key is given twice. Remove one of them.",
  TAB_AS_INDENT: "YAML does not allow tabs for indentation. Use spaces.",
  BAD_INDENT: "the indentation is uneven, or a bracket is left open.",
  BLOCK_AS_IMPLICIT_KEY: `the next line is indented too far, or this value holds ": " and needs quotes.`,
  MULTILINE_IMPLICIT_KEY: `expected "key: value", with a space after the colon.`,
  MISSING_CHAR: "a quote, bracket, comma or colon is missing.",
  MULTIPLE_DOCS: `a second document begins here. Remove the "---".`,
  BAD_DQ_ESCAPE: "a backslash in double quotes begins an escape. Use single quotes.",
  BAD_SCALAR_START: `YAML reserves this value's first character. ${QUOTE}`,
  TAG_RESOLVE_FAILED: `YAML reads a value that begins with "!" as a tag. ${QUOTE}`,
  RESOURCE_EXHAUSTION: "it is nested too deeply.",
};

export function parseConfigDocument(file: string, saved: string): ConfigDocument {
  const text = withPlainSpaces(saved);
  const lines = new LineCounter();
  const document = parseDocument(text, {
    lineCounter: lines,
    prettyErrors: false,
    merge: true,
    stringKeys: true,
  });
  const invalid = (offset: number, cause: string): CofferError =>
    new CofferError("INVALID_CONFIG", `${file}:${lines.linePos(offset).line}: not valid YAML: ${cause}`);

  const [problem] = [...document.errors, ...document.warnings];
  if (problem) {
    const [offset] = problem.pos;
    const cause =
      text.slice(offset - 1, offset + 1) === "${"
        ? "inside [ ] or { }, a variable needs quotes around it."
        : CAUSES[problem.code];
    throw invalid(offset, cause ?? "check this line's indentation, quotes and brackets.");
  }

  visit(document, {
    Scalar(_, node) {
      // An id such as 0012 or 12345678901234567890 is not the number that it looks like.
      if (typeof node.value === "number" && String(node.value) !== node.source) node.value = node.source;
    },
    Alias(_, node, ancestors) {
      const target = node.resolve(document);
      if (target && !ancestors.includes(target)) return;
      throw invalid(
        node.range?.[0] ?? 0,
        `a value that begins with "*" must name an earlier anchor. ${QUOTE}`,
      );
    },
  });

  try {
    return {
      value: document.toJS() ?? {},
      lineOf(path) {
        const offset = offsetOf(document, path);
        return offset === undefined ? undefined : lines.linePos(offset).line;
      },
    };
  } catch (error) {
    throw invalid(0, errorMessage(error));
  }
}

/** YAML pasted from a web page has no-break spaces, which the parser would take as part of a key. */
export function withPlainSpaces(text: string): string {
  return text.replace(/^[ \u00a0-]*([\w-]+:[ \u00a0]*)?/gm, (start) => start.replaceAll("\u00a0", " "));
}

function offsetOf(document: Document, path: Path): number | undefined {
  if (path.length === 0) return undefined;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) ? node.range?.[0] : offsetOf(document, path.slice(0, -1));
}
