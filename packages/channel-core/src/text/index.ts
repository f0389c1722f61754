export { parseMarkdown } from "./parse-markdown.ts";
export { plainText, type RichText, type Span } from "./rich-text.ts";
export { splitText } from "./split-text.ts";
