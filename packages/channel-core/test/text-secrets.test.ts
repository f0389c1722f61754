import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseMarkdown, redactor } from "../src/index.ts";
import { cleanIncoming } from "../src/support/clean.ts";

const TOKEN = "7301948265:AAHx4Kq9_mT2vLc8Rw-5ZpYb1NdE7sGu3Jf";
const [HEAD, TAIL] = [TOKEN.slice(0, 23), TOKEN.slice(23)];
const JWT_HEADER = "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9";
const redact = redactor([
  TOKEN,
  "hunter_two",
  "planted-webhook-secret",
  "sk-ant-api03-Zk3Vb8Qw1Xn6Ty4Hr9Lm2Pc7",
  "postgres://coffer:pw@db7a2x9k.eu-west-1.example.com:5432/coffer",
  `${JWT_HEADER}.eyJzdWIiOiIxIn0.c2lnbmF0dXJl8Xk2Vb7Qw1Xn6Ty4`,
]);

test.each([
  [`**${HEAD}**${TAIL}.`, "**[redacted]**."],
  [`${HEAD}\`${TAIL}\``, "[redacted]``"],
  [`It ends in ${TAIL}.`, "It ends in [redacted]."],
  [`curl https://example.com/bot${TOKEN.slice(0, 30)}…`, "curl https://example.com/bot[redacted]…"],
  [`[a](https://example.com/?q=${TAIL.replace("-", "%2D")})`, "[a](https://example.com/?q=[redacted])"],
  [`a ${[...TOKEN].join(" ")} b`, "a [redacted] b"],
  [`${HEAD}\x1b[1m\n${TAIL}`, "[redacted]"],
  [`a ${[...TOKEN].map((character) => `&#${character.charCodeAt(0)};`).join("")} b`, "a [redacted] b"],
  [Buffer.from(TOKEN, "utf16le").toString(), "[redacted]\0"],
  ["*hun*ter_two", "*[redacted]*"],
  ["hun\u200bter_two", "[redacted]"],
])("%j is blanked", (text, blanked) => {
  expect(redact(text)).toBe(blanked);
});

test.each([
  "The bot's id is 7301948265.",
  "Keys begin with sk-ant-api03- and more.",
  "Set webhook_secret, the webhook-secret, or the planted webhook secret.",
  "hunter two, or huntertwo",
  "Connect to db7a2x9k.eu-west-1.example.com:5432/coffer",
  `${JWT_HEADER}.eyJzdWIiOiIyIn0.b3RoZXI`,
])("%j gives nothing away, and stays", (text) => {
  expect(redact(text)).toBe(text);
});

test("however a secret is cut up and styled, the chat shows none of it", () => {
  const styles = ["$", "**$**", "*$*", "~~$~~", "`$`", "[$](https://example.com/a)", "$\u200b"];
  const pieces = fc.array(fc.tuple(fc.integer({ min: 1, max: 20 }), fc.constantFrom(...styles)));
  fc.assert(
    fc.property(pieces, (cuts) => {
      let rest = TOKEN;
      let markdown = "";
      for (const [length, style] of cuts) {
        if (rest) markdown += style.replace("$", rest.slice(0, length));
        rest = rest.slice(length);
      }
      const { text } = parseMarkdown(redact(markdown + rest));
      expect(text.replace(/redacted|https:..example.com.a/g, "")).not.toMatch(/[a-z\d]/i);
    }),
    { seed: 14, numRuns: 500 },
  );
});

test("a large text with many near misses is searched to its end", () => {
  const text = "hunter two, 7301948265 and **words**\n".repeat(50_000);
  expect(redact(text + TAIL) === `${text}[redacted]`).toBe(true);
});

test.each([65_530, 69_625])("a part of a secret is found whole %i characters into a text", (offset) => {
  expect(redact(".".repeat(offset) + TAIL).slice(offset)).toBe("[redacted]");
});

test("the receiver of a message can tell that something was blanked", () => {
  expect(cleanIncoming({ text: `use ${TAIL}` }, redact)).toEqual({
    value: { text: "use [redacted]" },
    blanked: true,
  });
  expect(cleanIncoming({ text: "a\0", chatId: "hunter_two" }, redact).blanked).toBe(false);
});
