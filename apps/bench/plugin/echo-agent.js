// Plain JavaScript, as a published plugin is: stripping types would add to the gateway's memory.
import { stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { defineAgentPlugin } from "@coffer/agent-registry";
import { z } from "zod";

const PASSAGE =
  "\n\nSome **bold** prose, `code` and a [link](https://example.com).\n\n```js\nlet a = 1;\n```";

export default defineAgentPlugin({
  type: "echo",
  contract: 1,
  options: z.strictObject({
    think_ms: z.number().default(0),
    tools: z.int().default(0),
    extra_characters: z.int().default(0),
  }),
  create: (options) => ({
    async *run({ prompt, attachments, signal }) {
      if (options.think_ms > 0) await sleep(options.think_ms, undefined, { signal });
      for (let call = 1; call <= options.tools; call++) {
        yield { type: "tool-start", id: `${call}`, name: "Read", detail: `src/file-${call}.ts` };
        yield { type: "tool-end", id: `${call}` };
      }
      let text = `Echo: ${prompt}`;
      for (const { path } of attachments) text += `\n${(await stat(path)).size} bytes`;
      yield { type: "text", text: text.padEnd(text.length + options.extra_characters, PASSAGE) };
    },
  }),
});
