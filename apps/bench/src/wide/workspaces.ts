import { execFileSync } from "node:child_process";
import { linkSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defaultScript, type ModelRequest, startScriptedModel } from "@coffer/testkit/model";
import { type Figure, figure, type Measure } from "../measure.ts";
import { LAUNCHERS, openAgentStage } from "../measures/agent-turns.ts";
import type { Lab } from "../rig/lab.ts";
import { ECHO } from "../rig/markers.ts";
import { BENCH } from "../rig/paths.ts";
import { median } from "../rig/statistics.ts";
import { oneByOne, replyMs } from "../rig/workloads.ts";
import { usualAndTenfold } from "./sizes.ts";

const FILES_PER_DIRECTORY = 20;
const TIMED_TURNS = 3;
const NOTE =
  "Each turn has the real CLI run one command in its sandbox. The first turn is sent straight after pairing, " +
  `and a warm turn is the median of the ${TIMED_TURNS} that follow.`;

export const largeRepository: Measure = {
  name: "large-repository",
  title: "A sandboxed command in a large repository",
  note: `${NOTE} A directory holds ${FILES_PER_DIRECTORY} files.`,
  repeats: 1,
  columns: usualAndTenfold(10_000, "files", (lab, files) => {
    const root = makeRepository(join(lab.scratchDirectory(), "app"));
    for (let index = 0; index < files / FILES_PER_DIRECTORY; index++) {
      const directory = join(root, "src", `${index % 50}`, `${index}`);
      mkdirSync(directory, { recursive: true });
      writeFileSync(join(directory, "0.ts"), "");
      // Links are quicker to make, and are listed like any file.
      for (let file = 1; file < FILES_PER_DIRECTORY; file++)
        linkSync(join(directory, "0.ts"), join(directory, `${file}.ts`));
    }
    return timeCommands(lab, [root]);
  }),
};

export const manyRepositories: Measure = {
  name: "many-repositories",
  title: "A workspace with many repositories",
  note: `${NOTE} Each repository has its own remote, instructions and a skill.`,
  repeats: 1,
  columns: usualAndTenfold(5, "repositories", (lab, count) => {
    const parent = lab.scratchDirectory();
    return timeCommands(
      lab,
      Array.from({ length: count }, (_, index) => makeRepository(join(parent, `app-${index}`))),
    );
  }),
};

function makeRepository(root: string): string {
  execFileSync("git", ["init", "--quiet", root]);
  execFileSync("git", ["-C", root, "remote", "add", "origin", `${root}.git`]);
  writeFileSync(join(root, "AGENTS.md"), "Run the tests before you commit.\n");
  const skill = join(root, ".claude", "skills", "release");
  mkdirSync(skill, { recursive: true });
  writeFileSync(join(skill, "SKILL.md"), "---\ndescription: Makes a release.\n---\nTag it.\n");
  return root;
}

/** Has a command print the prompt's marker, so that a reply proves that it ran. */
function echoByCommand(request: ModelRequest): ReturnType<typeof defaultScript> {
  // The quotes keep the progress message, which shows the command, from passing for the reply.
  const command = `run: echo ${ECHO.slice(0, 1)}""${ECHO.slice(1)}`;
  return defaultScript({ ...request, prompt: request.prompt.replace("Please answer", command) });
}

async function timeCommands(lab: Lab, repositories: readonly string[]): Promise<Figure[]> {
  const { url } = await lab.own(startScriptedModel(echoByCommand, { record: false }));
  const figures: Figure[] = [];
  for (const [type, name] of [
    ["claude_code", "Claude Code"],
    ["codex", "Codex"],
  ] as const) {
    const launch = LAUNCHERS[type](url, lab.scratchDirectory(), { from: BENCH });
    const stage = await openAgentStage(lab, type, launch, { repositories });
    const [first = Number.NaN, ...warm] = (await oneByOne(stage, 1 + TIMED_TURNS)).map(replyMs);
    figures.push(
      figure(`${name}, first turn`, first, "ms"),
      figure(`${name}, a warm turn`, median(warm), "ms"),
    );
    await stage.bot.stop();
  }
  return figures;
}
