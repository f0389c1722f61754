import { memoryStore } from "@coffer/channel-core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { testChat } from "./support/chat.ts";
import { start } from "./support/harness.ts";

const LANES = ["a", "b"];
const QUEUE = 10;
const lane = fc.constantFrom(...LANES);
const step = fc.oneof(
  { weight: 8, arbitrary: fc.record({ act: fc.constant("say"), lane, count: fc.constantFrom(1, 1, 2, 7) }) },
  { weight: 6, arbitrary: fc.record({ act: fc.constantFrom("finish", "fail"), lane }) },
  { weight: 4, arbitrary: fc.record({ act: fc.constantFrom("stop", "new", "redeliver"), lane }) },
  { weight: 1, arbitrary: fc.record({ act: fc.constantFrom("crash", "restart"), lane }) },
);

/** What one lane should do, with none of the product's machinery. */
class ModelLane {
  conversation = 0;
  running = undefined;
  queue = [];
  started = [];
  outcomes = [];

  say(prompt) {
    this.conversation ||= 1;
    if (this.queue.length < QUEUE) this.queue.push({ prompt, conversation: this.conversation });
    this.advance();
  }

  end(outcome) {
    if (this.running) this.outcomes.push(outcome);
    this.running = undefined;
    this.advance();
  }

  advance() {
    if (this.running) return;
    this.running = this.queue.shift();
    if (this.running) this.started.push(this.running);
  }
}

test("under any order of messages, commands, redeliveries and crashes, lanes do what the model does", async () => {
  const property = fc.asyncProperty(fc.array(step, { maxLength: 25, size: "max" }), async (steps) => {
    const shared = memoryStore();
    const chat = testChat();
    const model = Object.fromEntries(LANES.map((id) => [id, new ModelLane()]));
    const started = Object.fromEntries(LANES.map((id) => [id, []]));
    const delivered = [];
    const agent = (prompt, request) =>
      new Promise((finish, fail) =>
        started[prompt[0]].push({ prompt, id: request.conversation.id, finish, fail }),
      );
    const boot = () => start({ shared, chat, agents: { agent } });
    let system = await boot();

    const send = (text, threadId) => {
      delivered.push(chat.envelope(text, { threadId }));
      return chat.host.receive(delivered.at(-1));
    };
    const observe = (id) => ({
      prompts: started[id].map(({ prompt }) => prompt),
      outcomes: chat.sent.flatMap(
        ({ threadId, text }) => (threadId === id && /^(?:✅|❌|⏹) (\w+)/.exec(text)?.[1]) || [],
      ),
    });
    const expected = (id) => ({
      prompts: model[id].started.map(({ prompt }) => prompt),
      outcomes: model[id].outcomes,
    });

    for (const [index, { act, lane: id, count }] of steps.entries()) {
      if (act === "say") {
        const prompts = Array.from({ length: count }, (_, part) => `${id}${index}.${part}`);
        for (const prompt of prompts) model[id].say(prompt);
        await Promise.all(prompts.map((prompt) => send(prompt, id)));
      } else if (act === "finish" || act === "fail") {
        if (model[id].running) started[id].at(-1)[act](act === "fail" ? new Error("boom") : "ok");
        model[id].end(act === "fail" ? "error" : "done");
      } else if (act === "stop") {
        model[id].queue = [];
        model[id].end("interrupted");
        await send("/stop", id);
      } else if (act === "new") {
        model[id].conversation++;
        await send("/new", id);
      } else if (act === "redeliver") {
        await Promise.all(delivered.slice(-5).map((envelope) => chat.host.receive(envelope)));
      } else {
        await system.drained();
        if (act === "crash") await system.connection.kill();
        await system.switchboard.stop();
        for (const one of Object.values(model)) one.end("interrupted");
        system = await boot();
      }
      await expect.poll(() => LANES.map(observe), { interval: 1 }).toEqual(LANES.map(expected));
    }

    for (const id of LANES) {
      const numbers = await Promise.all(
        started[id].map(async (turn) => (await shared.conversation(turn.id)).number),
      );
      expect(numbers).toEqual(model[id].started.map(({ conversation }) => conversation));
    }
    expect(await system.audit("TURN_STARTED")).toHaveLength(Object.values(started).flat().length);
    await system.switchboard.stop();
  });
  await fc.assert(property, { seed: 20270101, numRuns: 60 });
});
