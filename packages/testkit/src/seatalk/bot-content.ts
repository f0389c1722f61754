import { z } from "zod";
import type { BotMessage } from "../chat-platform.ts";
import { renderMarkdown } from "./visible-text.ts";
import { Refusal } from "./world.ts";

const MAX_TEXT = 4096;
const MAX_ENCODED_BYTES = 5_000_000;
const MIN_ENCODED_FILE_BYTES = 10;
const ELEMENTS_PER_CARD = { title: 3, description: 5, button: 5, button_group: 3, image: 3 };
const PICTURE_SIGNATURES = ["\x89PNG", "\xff\xd8\xff", "GIF8"];

const characters = (max: number): z.ZodType<string> =>
  z.string().refine((text) => text !== "" && [...text].length <= max, `must be 1 to ${max} characters`);
const format = z.literal([1, 2]).default(1);
const link = z.object({ type: z.string(), path: z.string() });
const button = z.discriminatedUnion("button_type", [
  z.object({ button_type: z.literal("callback"), text: characters(50), value: characters(200) }),
  z.object({
    button_type: z.literal("redirect"),
    text: characters(50),
    mobile_link: link,
    desktop_link: link,
  }),
]);
const text = z.object({ format, content: z.string() });
const image = z.object({ content: z.string() });
const file = z.object({
  filename: characters(100).refine((name) => /\.[^.]+$/.test(name), "must have an extension"),
  content: z.string(),
});
const card = z.strictObject({
  elements: z
    .array(
      z.discriminatedUnion("element_type", [
        z.object({ element_type: z.literal("title"), title: z.object({ text: characters(120) }) }),
        z.object({
          element_type: z.literal("description"),
          description: z.object({ format, text: characters(1000) }),
        }),
        z.object({ element_type: z.literal("button"), button }),
        z.object({ element_type: z.literal("button_group"), button_group: z.array(button).min(1).max(3) }),
        z.object({ element_type: z.literal("image"), image }),
      ]),
    )
    .min(1),
});

/** A message from the bot as it shows, and whom it would notify. */
export interface Shown extends Pick<BotMessage, "text" | "buttons" | "file"> {
  readonly mentions: readonly string[];
}

/** Refuses with 102 what does not have the shape. */
export function parse<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new Refusal(102, z.prettifyError(result.error));
}

/** Checks the body that goes with a message's tag. */
export function show(tag: string, body: unknown, strictBytes: boolean): Shown {
  switch (tag) {
    case "text":
      return showText(parse(text, body), strictBytes);
    case "image":
      return showFile("image", decodePicture(parse(image, body).content), true);
    case "file": {
      const { filename, content } = parse(file, body);
      if (content.length < MIN_ENCODED_FILE_BYTES) throw new Refusal(102, "the file is too small");
      return showFile(filename, decode(content), false);
    }
    case "interactive_message":
      return showCard(parse(card, body));
    default:
      throw new Refusal(4000, `unsupported tag ${tag}`);
  }
}

function showText({ format, content }: z.infer<typeof text>, strictBytes: boolean): Shown {
  if (content.trim() === "") throw new Refusal(4003, "the message is empty");
  const tooLong = strictBytes
    ? Buffer.byteLength(content) > MAX_TEXT
    : content.length > MAX_TEXT && [...content].length > MAX_TEXT;
  if (tooLong) throw new Refusal(4001, "the text is too long");
  return { ...render(format, content), buttons: [] };
}

function showFile(name: string, content: Uint8Array, asPicture: boolean): Shown {
  return { text: "", buttons: [], mentions: [], file: { name, content, asPicture } };
}

function showCard({ elements }: z.infer<typeof card>): Shown {
  for (const [type, max] of Object.entries(ELEMENTS_PER_CARD)) {
    const count = elements.filter((element) => element.element_type === type).length;
    if (count > max) throw new Refusal(102, `a card holds at most ${max} of ${type}`);
  }
  const texts: { text: string; mentions: string[] }[] = [];
  const buttons: z.infer<typeof button>[] = [];
  for (const element of elements) {
    if ("title" in element) texts.push(render(2, element.title.text));
    else if ("description" in element)
      texts.push(render(element.description.format, element.description.text));
    else if ("button" in element) buttons.push(element.button);
    else if ("button_group" in element) buttons.push(...element.button_group);
    else decodePicture(element.image.content);
  }
  return {
    text: texts.map((part) => part.text).join("\n"),
    mentions: texts.flatMap((part) => part.mentions),
    buttons: buttons.flatMap((each) => ("value" in each ? [{ label: each.text, value: each.value }] : [])),
  };
}

function render(format: 1 | 2, content: string): { text: string; mentions: string[] } {
  if (!content.isWellFormed()) throw new Refusal(102, "the text is not valid Unicode");
  return format === 1 ? renderMarkdown(content) : { text: content, mentions: [] };
}

function decode(base64: string): Uint8Array {
  if (base64.length > MAX_ENCODED_BYTES) throw new Refusal(4001, "the content is too large");
  const bytes = Buffer.from(base64, "base64");
  if (bytes.toString("base64") !== base64) throw new Refusal(102, "the content is not base64");
  return new Uint8Array(bytes);
}

function decodePicture(base64: string): Uint8Array {
  const bytes = decode(base64);
  const head = String.fromCharCode(...bytes.subarray(0, 4));
  if (PICTURE_SIGNATURES.some((signature) => head.startsWith(signature))) return bytes;
  throw new Refusal(4007, "the image is not JPG, PNG or GIF");
}
