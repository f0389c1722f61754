export { parseMarkdown } from "./parse-markdown.ts";
export { plainText, type RichText, type Span, type SpanStyle } from "./rich-text.ts";
export { splitText } from "./split-text.ts";
