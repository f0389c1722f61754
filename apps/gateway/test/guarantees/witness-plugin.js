// An agent that writes down which instance ran what, in a folder that all instances share.
import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";

export default {
  kind: "agent",
  type: "witness",
  contract: 1,
  options: z.strictObject({ instance: z.string(), folder: z.string() }),
  create: ({ instance, folder }) => ({
    async *run({ prompt }) {
      const note = (event) => appendFileSync(join(folder, "notes"), `${instance} ${event} ${prompt}\n`);
      note("began");
      // It pays no heed to an abort, so only the gateway can keep a late answer from the chat.
      while (prompt.startsWith("await-") && !existsSync(join(folder, prompt))) await sleep(10);
      note("finished");
      yield { type: "text", text: `${instance} answers ${prompt}` };
    },
  }),
};
