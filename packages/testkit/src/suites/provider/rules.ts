import { expect } from "vitest";
import type { AgentBehaviour } from "./agent-behaviour.ts";
import type { Bench, Rules } from "./bench.ts";
import { descendants, runningProcesses } from "./processes.ts";
import { succeeds } from "./succeeds.ts";
import type { TestConversation, TestTurn, TurnResult } from "./test-conversation.ts";

/** The rules of the provider contract that apply to an agent with this behaviour, by name. */
export function providerRules(agent: AgentBehaviour): Rules {
  return {
    ...replyRules(agent),
    ...memoryRules(agent),
    ...modelRules(agent),
    ...usageRules(agent),
    ...failureRules(agent),
    ...stoppingRules(agent),
    ...commandRules(agent),
    ...closingRules(agent),
  };
}

async function stillWorks(agent: AgentBehaviour, chat: TestConversation, after: string): Promise<void> {
  const rule = `the turn after ${after} must get its own reply`;
  const { reply } = await succeeds(chat.send(agent.repeat("carrying on")), rule);
  expect(reply, rule).toContain("carrying on");
}

/** Waits for a turn that should be ending, and names the rule if it does not. */
async function ends(bench: Bench, turn: TestTurn, rule: string): Promise<void> {
  let result: TurnResult | undefined;
  void turn.then((ended) => {
    result = ended;
  });
  await bench.eventually(() => expect(result, rule).toBeDefined());
}

function replyRules(agent: AgentBehaviour): Rules {
  return {
    "a reply arrives once, as a whole message": async (bench) => {
      const text = "the quick brown fox, 狐狸 🦊";
      const { events } = await succeeds(bench.converse().send(agent.repeat(text)));
      const holders = events.filter((event) => event.type === "text" && event.text.includes(text));
      expect(holders, "one text event must hold the whole reply, never a fragment of it").toHaveLength(1);
    },
    "conversations run side by side, each with its own reply": async (bench) => {
      const [first, second] = await Promise.all([
        succeeds(bench.converse().send(agent.repeat("apricot"))),
        succeeds(bench.converse().send(agent.repeat("blueberry"))),
      ]);
      const fruit = [first, second].map(({ reply }) => [...new Set(reply.match(/apricot|blueberry/g))]);
      expect(fruit, "each reply must go to its own conversation").toEqual([["apricot"], ["blueberry"]]);
    },
  };
}

function memoryRules({ repeat, recall }: AgentBehaviour): Rules {
  if (recall === undefined) return {};
  return {
    "a conversation remembers its own turns, and no other's": async (bench) => {
      const [chat, other] = [bench.converse(), bench.converse()];
      await succeeds(chat.send(repeat("cinnamon")));
      await succeeds(other.send(repeat("nutmeg")));
      const { reply } = await succeeds(chat.send(recall));
      expect(reply, "a turn must know the earlier turns of its conversation").toContain("cinnamon");
      expect(reply, "a turn must know nothing of another conversation").not.toContain("nutmeg");
    },
    "a new instance goes on from the resume state and the history": async (bench) => {
      const chat = bench.converse();
      await succeeds(chat.send(repeat("saffron")));
      await bench.restart(chat);
      const next = await succeeds(chat.send(repeat("paprika")));
      expect(next.reply, "earlier replies must not be sent again on resuming").not.toContain("saffron");
      const { reply } = await succeeds(chat.send(recall));
      expect(reply, "memory must survive a new provider instance").toContain("saffron");
    },
  };
}

function modelRules(agent: AgentBehaviour): Rules {
  if (!agent.models) return {};
  const { prompt, other, unknown } = agent.models;
  const modelOf = async (chat: TestConversation, model?: string) =>
    (await succeeds(chat.send(prompt, { model }))).reply;
  return {
    "each turn runs on the model that it names, or else on the default": async (bench) => {
      const chat = bench.converse();
      const original = await modelOf(chat);
      expect(await modelOf(chat, other), "request.model must apply to that very turn").toContain(other);
      expect(await modelOf(bench.converse()), "a choice must not reach another conversation").toBe(original);
      expect(await modelOf(chat), "no model must mean the default again, not the last one").toBe(original);
    },
    "a new instance still knows the default model": async (bench) => {
      const chat = bench.converse();
      const original = await modelOf(chat);
      await modelOf(chat, other);
      await bench.restart(chat);
      expect(await modelOf(chat), "a resumed conversation must return to the default").toBe(original);
    },
    "an unknown model fails its turn by name": async (bench) => {
      const chat = bench.converse();
      await modelOf(chat);
      const { error } = await chat.send(prompt, { model: unknown });
      expect(error ?? "no error", "the turn must fail, not run on another model").toContain(unknown);
      await stillWorks(agent, chat, "an unknown model");
    },
    ...(agent.recall !== undefined && {
      "a model switch keeps the conversation's memory": async (bench) => {
        const chat = bench.converse();
        await succeeds(chat.send(agent.repeat("juniper")));
        const { reply } = await succeeds(chat.send(agent.recall ?? "", { model: other }));
        expect(reply, "the new model must be given the earlier turns").toContain("juniper");
      },
    }),
  };
}

function usageRules({ repeat, usage }: AgentBehaviour): Rules {
  if (!usage) return {};
  return {
    "usage is that of the turn alone, cached input included": async (bench) => {
      const chat = bench.converse();
      for (const word of ["one", "two", "three"]) {
        const result = await succeeds(chat.send(repeat(word)));
        expect(result.usage, "usage events must add up to this turn's tokens").toEqual(usage);
      }
    },
  };
}

function failureRules(agent: AgentBehaviour): Rules {
  const { fail } = agent;
  if (!fail) return {};
  return {
    "a failed turn throws its cause, and the next one works": async (bench) => {
      const chat = bench.converse();
      const { error } = await chat.send(fail.prompt);
      expect(error ?? "no error", "a failure must be thrown, in the agent's own words").toContain(fail.cause);
      await stillWorks(agent, chat, "a failure");
    },
  };
}

function stoppingRules(agent: AgentBehaviour): Rules {
  const { hang } = agent;
  if (!hang) return {};
  return {
    "an abort ends the turn and its work, and the next turn works": async (bench) => {
      const chat = bench.converse();
      const turn = chat.send(hang.prompt);
      await bench.eventually(() => expect(hang.running(), "the turn must start its work").toBe(1));
      await stillWorks(agent, bench.converse(), "another conversation's slow turn began");
      turn.abort();
      await ends(bench, turn, "the stream must end when request.signal aborts");
      await bench.eventually(() => expect(hang.running(), "an abort must stop the turn's work").toBe(0));
      await stillWorks(agent, chat, "an abort");
    },
    "a turn that is aborted as it begins ends too": async (bench) => {
      const chat = bench.converse();
      const turn = chat.send(hang.prompt);
      turn.abort();
      await ends(bench, turn, "the stream must end when request.signal is already aborted");
      await stillWorks(agent, chat, "an early abort");
    },
  };
}

function commandRules({ commands }: AgentBehaviour): Rules {
  if (!commands) return {};
  return {
    "a prompt is only ever a prompt": async (bench) => {
      const chat = bench.converse();
      for (const command of commands) {
        const rule = `"${command}" must reach the model as text, not run as the agent's own command`;
        expect((await succeeds(chat.send(command), rule)).reply, rule).toContain(command);
      }
    },
  };
}

function closingRules(agent: AgentBehaviour): Rules {
  return {
    "close leaves nothing running, and a later turn starts afresh": async (bench) => {
      const chat = bench.converse();
      await succeeds(chat.send(agent.repeat("warming up")));
      // Without close, an agent has nothing to end but its turns, and those are aborted.
      const hang = chat.provider.close ? agent.hang : undefined;
      const turn = hang && chat.send(hang.prompt);
      if (hang) await bench.eventually(() => expect(hang.running(), "the turn must start its work").toBe(1));
      const started = descendants();

      await chat.provider.close?.();

      if (turn) await ends(bench, turn, "close must end a running turn");
      await bench.eventually(() => {
        const left = runningProcesses().filter(({ pid }) => started.has(pid) && !bench.bystanders.has(pid));
        expect(left, "close must end every process that the provider started").toEqual([]);
        expect(hang?.running() ?? 0, "close must stop the work of a running turn").toBe(0);
      });
      await stillWorks(agent, chat, "close");
    },
  };
}
