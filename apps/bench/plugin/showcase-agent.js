import { stat } from "node:fs/promises";
import { defineAgentPlugin } from "@coffer/agent-registry";
import { z } from "zod";

const SAMPLE = `## A heading

**Bold**, *italic*, \`code\`, 中文 and a [link](https://example.com). None of these may ping: @everyone <!channel> <at id=all></at>

- A list
  1. with a list in it

> A quote

| a table | 2 |
|---|--:|
| with a row | 3 |

\`\`\`js
const fenced = true;
\`\`\`

`;

/** Asked to "show", it makes a platform show all that an agent can. Otherwise it says what reached it. */
export default defineAgentPlugin({
  type: "showcase",
  contract: 1,
  options: z.strictObject({}),
  create: () => ({
    async *run({ prompt, attachments, owner }) {
      if (prompt.trim().toLowerCase() !== "show") {
        const sizes = await Promise.all(
          attachments.map(async ({ path }) => `${(await stat(path)).size} bytes`),
        );
        yield { type: "text", text: `Received: ${sizes.join(", ") || prompt}` };
        return;
      }
      yield { type: "tool-start", id: "1", name: "Showcase", detail: "waiting for a tap" };
      const isAllowed = await owner.approve({ tool: "Showcase", detail: "Nothing will run. Tap Allow." });
      yield { type: "tool-end", id: "1" };
      yield { type: "file", name: "sample.md", content: Buffer.from(SAMPLE) };
      const filler = "This sentence makes the reply too long for one message. ".repeat(90);
      yield { type: "text", text: isAllowed ? `${SAMPLE}${filler}\n\nThe end.` : "That was not allowed." };
    },
  }),
});
