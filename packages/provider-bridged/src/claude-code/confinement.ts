import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { TurnRequest, Workplace } from "@coffer/agent-registry";
import type { BridgeOptions } from "../bridge-options.ts";
import { stampOfCheckouts, stampOfFiles } from "../conversation/stamp.ts";
import { AGENT_DIRECTORIES, protectedPaths, sharedGitDirectories } from "../git-guard/index.ts";
import { isMember, needsSandbox } from "../members/member.ts";
import { locate, type Program } from "../process/program.ts";
import { sandboxPolicy } from "../sandbox/policy.ts";
import { sandboxProblem } from "../sandbox/probe.ts";
import { checkouts, Instructions, type Places } from "../workspace/instructions.ts";
import { isLink, realPath } from "../workspace/paths.ts";
import { textOf } from "../workspace/text-files.ts";
import { installation, NAME } from "./environment.ts";
import type { Bounds } from "./gate.ts";
import type { Launch } from "./launch.ts";
import {
  commandPreamble,
  commonSettings,
  ignoredFiles,
  permissionSettings,
  sandboxSettings,
} from "./settings.ts";
import { Skills } from "./skills.ts";
import { preferLogin } from "./survey.ts";
import { WorkingDirectories } from "./working-directories.ts";

/** For the checkouts' instructions in the system prompt, in characters. */
const INSTRUCTIONS_ROOM = 120_000;

/** What Claude Code reads in its own directory as it starts. */
const READ_AT_START = [
  "settings.json",
  ".credentials.json",
  "CLAUDE.md",
  "rules",
  "agents",
  "commands",
  "skills",
  "output-styles",
  "plugins/installed_plugins.json",
];

const SANDBOX_ADVICE = `Commands in the sandbox need no approval. A command that needs the user's keys or logins, such as "git push", must run with dangerouslyDisableSandbox, which asks the user. Each sandboxed command has its own loopback, so start a server and its client in one command.`;

/** All that one conversation's process starts with. */
export interface Confinement {
  readonly program: Program;
  readonly launch: Launch;
  /** Where Claude Code keeps its plans, and what `~` stands for. */
  readonly plans: string;
  readonly userHome: string;
  readonly places: Places;
  /** Undefined under `permissions: allow`. */
  readonly bounds: Bounds | undefined;
  readonly instructions: Instructions;
  readonly skills: Skills;
  readonly workingDirectories: WorkingDirectories;
  /** The `permissions` setting, with the working directories as they are now. */
  permissions(): object;
  /** Removes its temporary files. */
  remove(): void;
}

/**
 * Translates the policy for one process of Claude Code, and writes the files that it needs for that. In a terminal
 * the process runs without a supervisor, so its settings cannot change later.
 */
export async function confine(
  options: BridgeOptions,
  request: Workplace & Pick<TurnRequest, "instructions">,
  signal: AbortSignal,
  { inTerminal = false } = {},
): Promise<Confinement> {
  const installed = installation(options);
  const { directory } = installed;
  const forMember = isMember(request);
  const credentials = forMember ? installed.hiddenFromMembers : installed.credentials;
  const executable = realPath(locate(installed.program));
  const confined = options.permissions !== "allow";
  const [program, sandboxed] = await Promise.all([
    preferLogin(installed.program, options, signal),
    confined && sandboxProblem(installed.program.env).then((problem) => !problem),
  ]);
  if (forMember && !sandboxed) throw needsSandbox(NAME);
  const { workspace, repositories = [] } = request;
  const common = sandboxPolicy(options, request);
  // As a mount of its own, a checkout's `.git` cannot be moved aside and replaced.
  const gitDirectories = repositories
    .map((path) => join(path, ".git"))
    .filter((path) => existsSync(path) && !isLink(path));
  const policy = {
    ...common,
    write: [...common.write, ...gitDirectories, ...sharedGitDirectories(repositories)],
  };
  const places = { workspace, repositories };
  const userHome = program.env.HOME ?? homedir();

  // Given a longer path, Claude Code falls back on one directory for all of the user's sessions.
  const scratch = realPath(mkdtempSync("/tmp/coffer-"));
  const remove = () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  const save = (name: string, text: string) => {
    writeFileSync(join(scratch, name), text);
    return join(scratch, name);
  };
  try {
    const temp = join(scratch, "t");
    mkdirSync(temp);
    const instructions = new Instructions(places);
    const skills = new Skills(places, join(scratch, "skills"));
    const directories = checkouts(places);
    await skills.update(directories);
    const prompt = [
      request.instructions,
      sandboxed && SANDBOX_ADVICE,
      await instructions.news(directories, INSTRUCTIONS_ROOM),
    ];

    // A link among these could lead through a checkout, where an agent can point it at anything.
    const own = ["skills", "commands", "plugins/cache"]
      .map((name) => join(realPath(directory), name))
      .filter((path) => existsSync(path) && realPath(path) === path);
    const read = [scratch, ...own];
    const readOnly = confined ? readOnlyPaths(options, request) : [];
    // Its sandbox would otherwise open these, which the operator's other sessions use too.
    const hidden = [
      "/tmp/claude",
      join(userHome, ".npm", "_logs"),
      join(userHome, ".claude", "debug"),
    ].filter(existsSync);
    const workingDirectories = new WorkingDirectories(
      [...repositories, ...(confined ? common.write : [])].filter((path) => path !== policy.workspace),
      sandboxed && !inTerminal ? readOnly : [],
    );
    const permissions = () => permissionSettings(policy, workingDirectories.current, options.home);
    const settings = {
      ...commonSettings(policy),
      permissions: permissions(),
      ...(confined && { sandbox: { enabled: false } }),
      ...(sandboxed && {
        sandbox: sandboxSettings(policy, {
          read: [...read, executable],
          readOnly: [...readOnly, ...workingDirectories.unguarded],
          hidden,
          credentials,
        }),
      }),
    };
    const preamble = [
      textOf(program.env.CLAUDE_ENV_FILE ?? ""),
      commandPreamble(policy, save("ignore", ignoredFiles(policy))),
    ];
    const env = {
      ...program.env,
      CLAUDE_CODE_TMPDIR: temp,
      // Commands reach the proxy through a socket in TMPDIR, which they must be able to see.
      ...(sandboxed && { TMPDIR: temp, CLAUDE_ENV_FILE: save("preamble.sh", preamble.join("\n")) }),
    };
    const promptFile = save("prompt.md", prompt.filter(Boolean).join("\n\n"));
    return {
      program: { ...program, env },
      launch: { model: options.model, settings, promptFile, plugins: skills.plugins },
      plans: join(realPath(directory), "plans"),
      userHome,
      places,
      bounds: confined
        ? { policy, sandboxed, forMember, userHome, directory, read, readOnly, temp }
        : undefined,
      instructions,
      skills,
      workingDirectories,
      permissions,
      remove,
    };
  } catch (error) {
    remove();
    throw error;
  }
}

/** Changes when a process that started now would have other settings, servers or instructions. */
export async function stampOf(options: BridgeOptions, workplace: Workplace): Promise<string> {
  const { program, directory, servers } = installation(options);
  return JSON.stringify([
    stampOfFiles([locate(program), ...READ_AT_START.map((name) => join(directory, name))]),
    stampOfCheckouts(workplace),
    servers,
    await new Instructions(workplace).news(checkouts(workplace), INSTRUCTIONS_ROOM),
  ]);
}

/** The sandbox can guard only what exists, so the other agents' settings directories are made first. */
function readOnlyPaths(options: BridgeOptions, request: Workplace): string[] {
  const others = AGENT_DIRECTORIES.filter((name) => name !== ".claude");
  for (const path of others.map((name) => join(request.workspace, name))) {
    if (!existsSync(path) && !isLink(path)) mkdirSync(path, { recursive: true });
  }
  return protectedPaths(options, request);
}
