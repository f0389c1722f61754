import { mkdir, readdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { PlanReview } from "@coffer/agent-registry";
import { expect } from "vitest";
import { defaultScript } from "../../model/default-script.ts";
import type { ModelAnswer, ModelRequest } from "../../model/script.ts";
import type { Bench, Rules } from "./bench.ts";
import { succeeds } from "./succeeds.ts";

/** The optional parts of the contract that an agent on the scripted model is to be held to. */
export interface Capabilities {
  /** It keeps a session of its own, and needs the recap when that is lost or the server refuses it. */
  readonly sessions?: boolean;
  readonly steer?: boolean;
  /** Where a skill's Markdown file goes in the workspace, and the name that the agent lists it under. */
  readonly skill?: { readonly path: string; readonly name: string };
  /** Reads the effort from the body of a request to the model. */
  readonly effort?: (body: unknown) => unknown;
  /** The model's answers, in order, by which it proposes `plan`. */
  readonly plan?: (plan: string, request: ModelRequest) => readonly ModelAnswer[];
  /** It reports how full its context is. */
  readonly context?: boolean;
}

const PICTURE =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

export function capabilityRules({ sessions, steer, skill, effort, plan, context }: Capabilities): Rules {
  return {
    ...(sessions && sessionRules()),
    ...(steer && steeringRules()),
    ...(skill && skillRules(skill)),
    ...(effort && effortRules(effort)),
    ...(plan && planRules(plan)),
    ...(context && contextRules()),
  };
}

/** The newest request of the conversation in which `marker` was said, as text. */
function lastSent({ model }: Bench, marker: string): string {
  return (
    model.requests.map(({ body }) => JSON.stringify(body)).findLast((body) => body.includes(marker)) ?? ""
  );
}

function count(text: string, word: string): number {
  return text.split(word).length - 1;
}

async function write({ workspace }: Bench, name: string, content: string | Buffer): Promise<string> {
  const path = join(workspace, name);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
  return path;
}

function sessionRules(): Rules {
  return {
    "a conversation whose session is lost goes on from its recap": async (bench) => {
      const chat = bench.converse();
      await succeeds(chat.send("say: tamarind"));
      await bench.restart(chat);
      chat.resume = { lost: true };
      const { notices } = await chat.send("fail", { language: "zh" });
      expect(notices.join(), "the owner must be told, in their language").toMatch(/\p{Script=Han}/u);
      await bench.restart(chat);
      expect((await succeeds(chat.send("recall"))).reply, "the recap must be given").toContain("tamarind");
      await succeeds(chat.send("say: sorrel"));
      expect(
        bench.model.requests.findLast(({ prompt }) => prompt.endsWith("sorrel"))?.prompt,
        "once is enough",
      ).toBe("say: sorrel");
    },
    "a picture that the server refuses does not wedge the conversation": async (bench) => {
      const chat = bench.converse();
      await succeeds(chat.send("say: lovage"));
      bench.model.script = (request) =>
        /"(input_image|image_url|image)"/.test(JSON.stringify({ ...Object(request.body), tools: [] }))
          ? { error: { status: 400, message: "This model takes only text." } }
          : defaultScript(request);
      const path = await write(bench, "dot.png", Buffer.from(PICTURE, "base64"));
      await chat.send("look", { attachments: [{ path, name: "dot.png", imageType: "image/png" }] });
      const { reply } = await succeeds(chat.send("recall"), "the next turn must work");
      expect(reply, "the conversation must keep its memory").toContain("lovage");
    },
  };
}

function steeringRules(): Rules {
  return {
    "words that steer a turn at work reach the model in that turn, once": async (bench) => {
      const chat = bench.converse();
      const turn = chat.send("run: until [ -e steered ]; do sleep 0.05; done", {
        owner: { approve: async () => true },
      });
      await bench.eventually(() => expect(turn.events.map(({ type }) => type)).toContain("tool-start"));
      const taken = chat.steer("use marjoram");
      await write(bench, "steered", "");
      await succeeds(turn);
      expect(await taken, "a turn in a tool call must take the words").toBe(true);
      expect(count(lastSent(bench, "marjoram"), "marjoram"), "the model must get them once").toBe(1);
      expect(chat.unprompted, "they must not start a turn of their own").toEqual([]);
    },
    "words that steer a turn as it starts or ends are taken or handed back": async (bench) => {
      for (const moment of ["starts", "ends", "is stopped"]) {
        const chat = bench.converse();
        const word = `chervil-${moment.replace(" ", "-")}`;
        const turn = chat.send(moment === "starts" ? "say: fine" : "hang");
        if (moment !== "starts") await bench.eventually(() => expect(bench.model.hanging).toBe(1));
        let taken: boolean | undefined;
        void chat.steer(`say: noted\n\n${word}`).then((outcome) => {
          taken = outcome;
        });
        if (moment === "is stopped") turn.abort();
        else bench.model.release();
        await succeeds(turn);
        expect(taken, `steer must settle before a turn that ${moment} is over`).toBeDefined();
        await succeeds(chat.send(`say: after ${moment}`));
        const typed = bench.model.requests.findLast(({ prompt }) => prompt.endsWith(`after ${moment}`));
        const said = `${typed?.added}${typed?.messages.filter(({ role }) => role === "user").map(({ text }) => text)}`;
        expect(count(said, word), `as a turn ${moment}, steer must say truly whether it took them`).toBe(
          taken ? 1 : 0,
        );
        expect(chat.unprompted, "they must not start a turn of their own").toEqual([]);
      }
    },
    "with no turn running, nothing is steered": async (bench) => {
      const chat = bench.converse();
      expect(await chat.steer("too early")).toBe(false);
      await succeeds(chat.send("say: fine"));
      expect(await chat.steer("too late")).toBe(false);
    },
  };
}

function skillRules({ path, name }: NonNullable<Capabilities["skill"]>): Rules {
  return {
    "a skill is listed, and runs with its arguments as text": async (bench) => {
      await write(bench, path, "---\nname: brew\ndescription: Brews tea.\n---\nSteep the hyssop.\n");
      await write(bench, "private.txt", "fenugreek");
      const chat = bench.converse();
      const skills = (await chat.provider.skills?.({ workspace: bench.workspace })) ?? [];
      expect(skills).toContainEqual({ name, description: expect.stringContaining("Brews tea.") });
      const forbidden = skills.filter((skill) => /^(clear|config|model|mcp|compact|login)$/.test(skill.name));
      expect(forbidden, "what changes the settings or the session must not be listed").toEqual([]);
      await succeeds(chat.send("borage @private.txt !`cat private.txt`", { skill: name }));
      const sent = lastSent(bench, "borage");
      expect(sent, "the model must get the skill's text and its arguments").toContain("Steep the hyssop.");
      expect(sent, "arguments must not read files or run commands").not.toContain("fenugreek");
    },
  };
}

function effortRules(effortIn: NonNullable<Capabilities["effort"]>): Rules {
  return {
    "each turn runs with the effort that it names, or else with the default": async (bench) => {
      const chat = bench.converse();
      const effortOf = async (effort?: string) => {
        await succeeds(chat.send("say: sumac", { effort }));
        return effortIn(JSON.parse(lastSent(bench, "sumac")));
      };
      expect(chat.provider.efforts).toContain("low");
      const original = await effortOf();
      expect(await effortOf("low")).toBe("low");
      expect(await effortOf(), "no effort must mean the default again").toBe(original);
      await effortOf("low");
      await bench.restart(chat);
      expect(await effortOf(), "a resumed conversation must return to the default").toBe(original);
    },
  };
}

function planRules(propose: NonNullable<Capabilities["plan"]>): Rules {
  const made = async ({ workspace }: Bench) =>
    (await readdir(workspace)).filter((name) => name.startsWith("made-"));
  return {
    "in plan mode a command changes nothing unasked": async (bench) => {
      const chat = bench.converse();
      expect(chat.provider.plans).toBe(true);
      await succeeds(chat.send("run: touch made-in-plan", { planning: true }));
      expect(await made(bench)).toEqual([]);
      await succeeds(chat.send("run: touch made-after", { owner: { approve: async () => true } }));
      expect(await made(bench), "plan mode must end when a turn does not ask for it").toEqual(["made-after"]);
    },
    "a plan goes to the owner, and their feedback to the model": async (bench) => {
      const plans: string[] = [];
      const reviews: PlanReview[] = [{ approved: false, feedback: "add caraway" }, { approved: true }];
      const reviewPlan = async (plan: string) => {
        plans.push(plan.trim());
        return reviews.shift() ?? { approved: false };
      };
      let answers: ModelAnswer[] | undefined;
      bench.model.script = (request) => {
        answers ??= [...propose("1. Sow dill.", request), ...propose("1. Sow more dill.", request)];
        return answers.shift() ?? "Carried out.";
      };
      const { reply } = await succeeds(
        bench.converse().send("plan a garden", { planning: true, owner: { reviewPlan } }),
      );
      expect(plans).toEqual(["1. Sow dill.", "1. Sow more dill."]);
      expect(lastSent(bench, "plan a garden")).toContain("add caraway");
      expect(reply, "an approved plan must be carried out in the same turn").toContain("Carried out.");
      expect(reply, "a plan must not be repeated in the reply").not.toContain("Sow");
    },
  };
}

function contextRules(): Rules {
  return {
    "a turn reports how full the context is": async (bench) => {
      const { events } = await succeeds(bench.converse().send("say: fine"));
      const context = events.flatMap((event) => (event.type === "status" && event.context) || []).at(-1);
      expect(context?.used).toBeGreaterThan(0);
      expect(context?.max).toBeGreaterThan(context?.used ?? 0);
    },
  };
}
