import { withoutTerminalCodes } from "../support/clean.ts";
import { codeFinder } from "./find-code.ts";
import { withPlainLineEnds } from "./markdown-dialect.ts";

/** An element that a model's own app hides. In the middle of a line, a tag such as `<think>` is being talked about. */
const HIDDEN = /^ {0,3}<(think|thinking|system-reminder)>|<(\w{1,20}-[\w-]{0,20}citations?)>/gim;
/** Some chat templates open the reasoning themselves, so that the answer has only its end. */
const REASONING_END = /^<\/think>|<\|channel\|>final<\|message\|>/m;
const ATTRIBUTE = /([\w-]+)=(?:"((?:[^"\\]|\\.)*)"|(\S+))/g;

/** Markers, and what a reader gets in their place. */
const MARKERS: readonly (readonly [RegExp, (...groups: string[]) => string])[] = [
  // Widgets between private-use characters. An entity's second field is its name.
  [/\ue200entity\ue202\["[^"]{0,80}", ?"([^"]{0,200})"[^\ue200\ue201]{0,500}\ue201/g, (name) => name],
  [/ ?\ue200\w{1,40}\ue202[^\ue200\ue201]{0,2000}\ue201/g, () => ""],
  [/ ?(?:file)?cite(?:turn\d+[a-z]+\d+)+/g, () => ""],
  [
    / ?【F:([^†【】\n]{1,500})†L(\d+)(?:-L(\d+))?】/g,
    (path, from, to) => ` (\`${path}:${from}${to ? `-${to}` : ""}\`)`,
  ],
  [/ ?【[^†【】\n]{1,80}†[^【】\n]{0,200}】/g, () => ""],
  [/ ?:{1,2}contentReference\[\w+:\d+\]\{index=\d+\}|\[cite_start\]| ?\[cite: ?[\d, ]{1,80}\]/g, () => ""],
  [/<cite index="[^"]{0,80}">((?:(?!<cite ).){0,5000}?)<\/cite>/gs, (cited) => cited],
  // `::name{key="value"}`
  [
    /(?<![\w:])(?:::[a-z][\w-]{0,40}|:[a-z]{1,20}-[\w-]{1,40})\{([\w-]{1,40}=(?:"(?:[^"\\\n]|\\.){0,5000}"|[^"{}\n]){1,500})\}/g,
    directiveText,
  ],
  // A stop token that the server let through.
  [/(?:<[|｜][\w▁]{1,30}[|｜]>\s{0,4}){1,4}$/g, () => ""],
];

/**
 * An agent's Markdown without what a model or its program means for its own screen: reasoning, citation
 * markers, directives and terminal codes. In code, all but the terminal codes stay as written.
 */
export function withoutScreenMarkup(markdown: string): string {
  const source = withPlainLineEnds(withoutTerminalCodes(markdown));
  let text = withoutHidden(source);
  for (const [pattern, replacement] of MARKERS) {
    const codeAt = codeFinder(text);
    text = text.replace(pattern, (marker: string, ...rest) => {
      const offset: number = rest.at(-2);
      return codeAt(offset) ? marker : replacement(...rest.slice(0, -2));
    });
  }
  return text === source ? text : text.replace(/^\s*\n/, "").trimEnd();
}

function withoutHidden(markdown: string): string {
  const text = withoutOpeningReasoning(markdown);
  const codeAt = codeFinder(text);
  const unclosed = new Set<string>();
  let shown = "";
  let copied = 0;
  for (const { 1: block, 2: inline, index } of text.matchAll(HIDDEN)) {
    const closing = `</${block ?? inline}>`;
    if (index < copied || unclosed.has(closing) || codeAt(index)) continue;
    const end = text.indexOf(closing, index);
    if (end < 0) {
      unclosed.add(closing);
      continue;
    }
    shown += text.slice(copied, index);
    copied = end + closing.length;
  }
  return shown + text.slice(copied);
}

/** This comes first, since reasoning may leave a fence open, which would turn the answer into code. */
function withoutOpeningReasoning(text: string): string {
  const opened = /^\s*<(think|thinking)>(?:.*?<\/\1>\s*|\n.*)/s.exec(text);
  if (opened) return text.slice(opened[0].length);
  const end = REASONING_END.exec(text);
  if (!end || /<think>/.test(text.slice(0, end.index)) || codeFinder(text)(end.index)) return text;
  return text.slice(end.index + end[0].length);
}

/** A directive that only drives a screen goes. One with words for the reader, such as a review comment, keeps them. */
function directiveText(attributes: string): string {
  const values = Object.fromEntries(
    Array.from(attributes.matchAll(ATTRIBUTE), ([, key, quoted, plain]) => [
      key,
      quoted?.replace(/\\(["\\])/g, "$1") ?? plain,
    ]),
  );
  const { title, body, summary, url, file, path, start } = values;
  const place = file ?? path;
  return [title, place && `\`${place}${start ? `:${start}` : ""}\``, body ?? summary, url]
    .filter(Boolean)
    .join(" · ");
}
