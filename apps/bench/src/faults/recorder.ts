// An agent plugin that the gateway loads. It notes each run in a file before it does anything else, so
// the note survives a kill -9 and owes nothing to Coffer's database.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type AgentPlugin,
  defineAgentPlugin,
  type TurnEvent,
  type TurnRequest,
} from "@coffer/agent-registry";
import { z } from "zod";
import type { Note } from "./evidence.ts";
import { readPrompt, replyTo, reportOf, UNSTORABLE } from "./tasks.ts";

const PONDER_MS = 400;
/** Long enough for a message to go to the chat by itself, and for those that wait to be acknowledged. */
const DWELL_MS = 5300;
/** How long each request of an `ask` stays open. Nobody means to answer the second. */
const REQUESTS_MS = [8000, 2500];
const TAKE_WORDS_MS = 20;

const recorder: AgentPlugin<{ file: string }> = defineAgentPlugin({
  type: "recorder",
  contract: 1,
  options: z.strictObject({ file: z.string() }),
  create({ file }) {
    const note = (one: Note): void => appendFileSync(file, `${JSON.stringify(one)}\n`);
    /** By conversation. */
    const running = new Map<string, { readonly tag: string; steering?: Promise<boolean> }>();
    return {
      async *run(request) {
        const { id } = request.conversation;
        const { tag } = readPrompt(request.prompt);
        note({ type: "ran", tag });
        running.set(id, { tag });
        try {
          yield* work(request, note);
        } finally {
          const { steering } = running.get(id) ?? {};
          running.delete(id);
          await steering;
        }
      },
      async steer(id, text) {
        const turn = running.get(id);
        if (!turn) return false;
        turn.steering = sleep(TAKE_WORDS_MS).then(() => {
          if (running.get(id) !== turn) return false;
          note({ type: "steered", tag: readPrompt(text).tag, into: turn.tag });
          return true;
        });
        return turn.steering;
      },
    };
  },
});

async function* work(request: TurnRequest, note: (one: Note) => void): AsyncIterable<TurnEvent> {
  const { attachments, conversation, model, owner, signal, workspace } = request;
  const prompt = request.prompt.replace(/\[Attached file: .*/g, "");
  const { tag, task } = readPrompt(prompt);
  const reply = replyTo(prompt, model, attachments.map(({ path }) => readFileSync(path, "utf8")).join(""));
  if (task === "fail") throw new Error(`${tag} failed on purpose: ${UNSTORABLE}`);
  if (task === "weigh") reply.push(`heap ${liveHeapBytes()}`);
  if (task === "report") {
    const name = `${conversation.id}.txt`;
    mkdirSync(workspace, { recursive: true });
    writeFileSync(join(workspace, name), reportOf(tag));
    reply.push(`[[send: ${name}]]`);
  }
  if (task === "ask") {
    for (const [index, openMs] of REQUESTS_MS.entries()) {
      const step = index + 1;
      if (
        !(await owner.approve({ tool: "Shell", detail: `${tag} step ${step}` }, AbortSignal.timeout(openMs)))
      )
        break;
      note({ type: "allowed", tag, step });
    }
  }
  if (task === "dwell") {
    yield { type: "text", text: reply.splice(0, 1).join() };
    await sleep(DWELL_MS, undefined, { signal });
  }
  yield { type: "text", text: reply.join("\n\n") };
  if (task === "ponder") await sleep(PONDER_MS, undefined, { signal });
}

function liveHeapBytes(): number {
  if (!globalThis.gc) throw new Error("Weighing the heap needs --expose-gc.");
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

export default recorder;
