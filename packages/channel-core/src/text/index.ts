export { plainText, type RichText, type Span, type SpanStyle } from "./rich-text.ts";
