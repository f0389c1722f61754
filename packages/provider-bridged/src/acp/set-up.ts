import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, resolve } from "node:path";
import type { AgentDetails } from "@coffer/agent-registry";
import type { BridgeOptions } from "../bridge-options.ts";
import { describeProgram, type Program } from "../process/program.ts";
import { expandHome, realPath } from "../workspace/paths.ts";
import { type AgentTraits, programFiles, traitsOf } from "./known-agents.ts";
import { apisInSettings, findModelApis, type ModelApi } from "./sandbox/model-apis.ts";

const SECRET = /(KEY|TOKEN|SECRET)$/;

/** What the operator can state of an agent that Coffer does not know. */
export interface StatedSetUp extends Pick<BridgeOptions, "env"> {
  /** Where it keeps its settings and login. In the sandbox, each person has a copy of their own. */
  readonly directories?: readonly string[];
  /** More APIs that it calls for its model. They pass unasked, and their keys stay outside the sandbox. */
  readonly modelApis?: readonly ModelApi[];
}

/** An agent's set-up as it now stands on disk. Its directories are absolute. */
export interface AgentSetUp extends AgentTraits {
  readonly apis: readonly ModelApi[];
  /** Inherited secrets that the proxy cannot stand in for, so that a sandbox must do without them. */
  readonly withheld: readonly string[];
}

/** The agent's program. It inherits its own variables, and the keys that its settings name, as in a shell. */
export function acpProgram(options: BridgeOptions & StatedSetUp & { readonly name?: string }): Program {
  const { command = "", name = basename(command) } = options;
  // As a shell would start it, since any variable may move its directory.
  const inShell = describeProgram(options, { name, command, variables: [/./] });
  const { variables = [], directories } = readSetUp(inShell, options);
  const keys = [...(options.modelApis ?? []), ...apisInSettings(directories)].flatMap(({ key }) =>
    key && /^\w+$/.test(key) ? new RegExp(`^${key}$`) : [],
  );
  return describeProgram(options, { name, command, variables: [...variables, ...keys] });
}

export function readSetUp(program: Program, stated: StatedSetUp): AgentSetUp {
  const traits = traitsOf(program);
  const directories = (stated.directories ?? traits.directories).map((path) =>
    resolve(expandHome(path, program.env.HOME ?? homedir())),
  );
  const logins = traits.loginUrls?.map((url) => ({ url })) ?? [];
  const apis = findModelApis(program, directories, [...(stated.modelApis ?? []), ...logins]);
  const withheld = Object.keys(program.env).filter(
    (name) => SECRET.test(name) && !stated.env?.[name] && !apis.some(({ key }) => key === name),
  );
  return { ...traits, directories, apis, withheld };
}

/** What can be told of an agent without starting it. */
export function detailsOf(program: Program, stated: StatedSetUp, sandboxed: boolean): AgentDetails {
  const { apis, withheld } = readSetUp(program, stated);
  const hidden = [...new Set(apis.flatMap(({ key }) => key ?? []))];
  const exposed = Object.keys(stated.env ?? {}).filter(
    (name) => /API_KEY$/.test(name) && !hidden.includes(name),
  );
  const keys = hidden.length > 0 ? hidden : exposed;
  const remedy = `If that is its model's key, list it in "model_apis".`;
  const warnings = [
    ...exposed.map((name) => `Its commands can read ${name}. ${remedy}`),
    ...withheld.map((name) => `It does not get ${name}, which its commands could read. ${remedy}`),
  ];
  return {
    version: packageVersion(program),
    payer:
      keys.length > 0
        ? `the key in ${keys.join(" or ")}, unless its settings choose a login`
        : "its own login",
    sandboxed,
    warnings: sandboxed ? warnings : [],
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
