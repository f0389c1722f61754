import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { AgentDetails } from "@coffer/agent-registry";
import type { Program } from "../process/program.ts";
import { realPath } from "../workspace/paths.ts";
import { type AgentTraits, programFiles, traitsOf } from "./known-agents.ts";
import { findModelApis, type ModelApi } from "./sandbox/model-apis.ts";

/** What the operator can state of an agent that Coffer does not know. */
export interface StatedSetUp {
  /** Where it keeps its settings and login. In the sandbox, each person has a copy of their own. */
  readonly directories?: readonly string[];
  /** More APIs that it calls for its model. They pass unasked, and their keys stay outside the sandbox. */
  readonly modelApis?: readonly ModelApi[];
}

/** An agent's set-up as it now stands on disk. Its directories are absolute. */
export interface AgentSetUp extends AgentTraits {
  readonly apis: readonly ModelApi[];
}

export function readSetUp(program: Program, stated: StatedSetUp): AgentSetUp {
  const traits = traitsOf(program);
  const directories = (stated.directories ?? traits.directories).map((path) =>
    resolve(path.replace(/^~(?=\/|$)/, () => program.env.HOME ?? homedir())),
  );
  const logins = traits.loginUrls?.map((url) => ({ url })) ?? [];
  const apis = findModelApis(program, directories, [...(stated.modelApis ?? []), ...logins]);
  return { ...traits, directories, apis };
}

/** What can be told of an agent without starting it. */
export function detailsOf(program: Program, stated: StatedSetUp, sandboxed: boolean): AgentDetails {
  const hidden = [...new Set(readSetUp(program, stated).apis.flatMap(({ key }) => key ?? []))];
  const exposed = Object.keys(program.env).filter((name) => /API_KEY$/.test(name) && !hidden.includes(name));
  const keys = hidden.length > 0 ? hidden : exposed;
  return {
    version: packageVersion(program),
    payer: keys.length > 0 ? `the key in ${keys.join(" or ")}` : "its own login or settings",
    sandboxed,
    warnings: sandboxed
      ? exposed.map(
          (name) => `Its commands can read ${name}. If that is its model's key, list it in "model_apis".`,
        )
      : [],
  };
}

/** The version of the npm package that the agent runs from, if it does. */
function packageVersion(program: Program): string | undefined {
  const roots = programFiles(program).flatMap(
    (path) => /^.*\/node_modules\/(?!node\/|npm\/)(@[^/]+\/)?[^/]+/.exec(realPath(path))?.[0] ?? [],
  );
  const manifest = `${roots.at(-1)}/package.json`;
  return existsSync(manifest) ? JSON.parse(readFileSync(manifest, "utf8")).version : undefined;
}
