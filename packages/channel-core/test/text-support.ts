import * as fc from "fast-check";

const MARKUP = [
  ...["*", "**", "_", "__", "~~", "`", "``", "\\", "[", "]", "![", "|", " | ", "<b>", "&amp;", " ", " ", " "],
  ...[
    "\n",
    "\n",
    "\n\n",
    "\n# ",
    "\n> ",
    "\n> > ",
    "\n- ",
    "\n  - ",
    "\n1. ",
    "\n- [x] ",
    "\n    ",
    "\n---\n",
  ],
  ...[
    "\n```\n",
    "\n```js\n",
    "\n\na|b\n-|-\n",
    "](https://example.com/a)",
    "](./local)",
    "你好。",
    "👩‍👩‍👧",
    "e\u0301",
  ],
];

/** Markup in any order, between numbered words such as `w3w`. */
export const markdownSoup = fc
  .array(fc.option(fc.constantFrom(...MARKUP), { freq: 3 }), { maxLength: 80, size: "max" })
  .map((pieces) => pieces.map((piece, index) => piece ?? `w${index}w`).join(""));

export const styled = ({ text, spans }) =>
  spans.map((span) => `${span.type}:${text.slice(span.start, span.end)}`);

export function brokenSpanRules({ text, spans }) {
  const broken = [];
  let outer = [];
  spans.forEach((span, index) => {
    outer = outer.filter(({ end }) => end > span.start);
    const isCode = ({ type }) => type === "code" || type === "pre";
    if (span.start < 0 || span.start >= span.end || span.end > text.length) broken.push("empty or outside");
    if (span.start < spans[index - 1]?.start) broken.push("out of order");
    if (outer.some(({ end }) => end < span.end)) broken.push("overlapping");
    if (outer.some(({ type }) => type === span.type)) broken.push("within its own kind");
    if (outer.some(isCode)) broken.push("within code");
    if (isCode(span) && outer.some(({ type }) => type !== "quote")) broken.push("styled code");
    if (span.type === "pre" && `${text[span.start - 1] ?? "\n"}${text[span.end] ?? "\n"}` !== "\n\n") {
      broken.push("a block that shares a line");
    }
    outer.push(span);
  });
  return broken;
}
