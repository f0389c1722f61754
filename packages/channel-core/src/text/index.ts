export { takeFileRequests } from "./file-requests.ts";
export { parseMarkdown } from "./parse-markdown.ts";
export { type Block, plainText, type RichText, type Span } from "./rich-text.ts";
export { withoutScreenMarkup } from "./screen-markup.ts";
export { splitText } from "./split-text.ts";
export { type TextRun, textRuns } from "./text-runs.ts";
export { type Structure, type TextNode, textTree } from "./text-tree.ts";
export { type HtmlDialect, toHtml } from "./to-html.ts";
export { type MarkdownDialect, toMarkdown } from "./to-markdown.ts";
