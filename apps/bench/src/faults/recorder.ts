// An agent plugin that the gateway loads. It notes each run in a file before it does anything else, so
// the note survives a kill -9 and owes nothing to Coffer's database.
import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type AgentPlugin, defineAgentPlugin } from "@coffer/agent-registry";
import { z } from "zod";
import { readPrompt, replyTo, UNSTORABLE } from "./tasks.ts";

const PONDER_MS = 400;

const recorder: AgentPlugin<{ file: string }> = defineAgentPlugin({
  type: "recorder",
  contract: 1,
  options: z.strictObject({ file: z.string() }),
  create: ({ file }) => ({
    async *run({ prompt, signal }) {
      const { tag, task } = readPrompt(prompt);
      appendFileSync(file, `${tag}\n`);
      if (task === "fail") throw new Error(`${tag} failed on purpose: ${UNSTORABLE}`);
      if (task === "ramble") yield { type: "text", text: replyTo(tag, 30, "and so on ".repeat(30)) };
      else if (task === "garble") yield { type: "text", text: replyTo(tag, 1, UNSTORABLE) };
      else if (task === "weigh") yield { type: "text", text: replyTo(tag, 1, `heap ${liveHeapBytes()}`) };
      else yield { type: "text", text: replyTo(tag) };
      if (task === "ponder") await sleep(PONDER_MS, undefined, { signal });
    },
  }),
});

function liveHeapBytes(): number {
  if (!globalThis.gc) throw new Error("Weighing the heap needs --expose-gc.");
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

export default recorder;
