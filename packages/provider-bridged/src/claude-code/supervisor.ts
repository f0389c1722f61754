import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Asker } from "../conversation/asker.ts";
import { answerClaudeCode } from "../host-tools/for-claude-code.ts";
import { HostTools } from "../host-tools/host-tools.ts";
import { unsupported } from "../process/requests.ts";
import { shellWord } from "../process/shell-word.ts";
import { checkouts, directoriesDownTo } from "../workspace/instructions.ts";
import { realPath } from "../workspace/paths.ts";
import type { Confinement } from "./confinement.ts";
import type { Connection } from "./connection.ts";
import {
  canBeRedirected,
  isEdit,
  isShell,
  judge,
  namedPaths,
  pathsOf,
  READING_TOOLS,
  type Verdict,
} from "./gate.ts";
import { loopbackRelays } from "./loopback.ts";
import { watchPaths } from "./path-watch.ts";
import { mayChange, reviewPlan } from "./planning.ts";
import * as protocol from "./protocol.ts";
import { askOwner } from "./requests.ts";
import { withoutMentions } from "./skills.ts";

/** Claude Code puts a hook's longer text in a file, and shows the model only its start. */
const CONTEXT_ROOM = 8_000;

const call = (onFailure: "block" | "continue") => [{ hookCallbackIds: ["coffer"], onFailure }];

/** The moments at which Claude Code consults the supervisor. */
export const HOOKS = {
  PreToolUse: call("block"),
  PostToolUse: call("continue"),
  PostToolUseFailure: call("continue"),
  UserPromptSubmit: call("continue"),
  PostCompact: call("continue"),
};

/** A tool call under way. */
interface Call {
  readonly verdict: Verdict;
  readonly cwd: string;
  readonly isSettled: boolean;
  /** For a read whose path a command could change: whether it has stayed inside the policy all along. */
  readonly stayedInside: (() => boolean) | undefined;
}

/** Answers Claude Code's requests: by the policy where that decides, and otherwise by asking the owner. */
export class Supervisor {
  /** Where the main agent's shell is, unless that is the workspace. */
  cwd: string | undefined;
  /** Whether the main agent is in plan mode. That binds its sub-agents too, whatever their own mode. */
  planning = false;
  tools: HostTools = new HostTools();
  readonly #confinement: Confinement;
  readonly #owner: Asker;
  readonly #request: Connection["request"];
  /** The calls under way, by id. */
  readonly #calls = new Map<string, Call>();
  readonly #forgetLateInstructions: () => void;
  #skillsAreStale = false;
  /** Where an earlier process left the shell. */
  #returnTo: string | undefined;
  #adding: Promise<unknown> | undefined;

  constructor(confinement: Confinement, owner: Asker, request: Connection["request"], cwd?: string) {
    this.#confinement = confinement;
    this.#owner = owner;
    this.#request = request;
    this.#forgetLateInstructions = confinement.instructions.mark();
    this.cwd = cwd;
    this.#returnTo = cwd;
  }

  async answer(request: { subtype: string }, withdrawn: AbortSignal): Promise<object> {
    switch (request.subtype) {
      case "hook_callback":
        return this.#hook(protocol.hookCallback.parse(request).input);
      case "can_use_tool":
        return this.#permission(protocol.toolRequest.parse(request), withdrawn);
      case "mcp_message":
        return answerClaudeCode(this.tools, request);
      // A form that an MCP server wants filled in.
      case "elicitation":
        return { action: "decline" };
      default:
        throw unsupported(request.subtype);
    }
  }

  /** Loads the skills that have come or changed since the last turn. A turn keeps those that it began with. */
  async loadSkills(): Promise<void> {
    const { places, skills } = this.#confinement;
    const changed = await skills.update(checkouts(places));
    if (changed.length === 0 && !this.#skillsAreStale) return;
    await this.#request("reload_plugins", {
      add_plugins: skills.plugins.map((path) => ({ type: "local", path })),
    });
    this.#skillsAreStale = false;
  }

  async #hook(input: protocol.HookInput): Promise<object> {
    const { hook_event_name: hookEventName } = input;
    if (hookEventName === "PostCompact") {
      this.#forgetLateInstructions();
      return {};
    }
    const output = await (hookEventName === "PreToolUse" ? this.#beforeTool(input) : this.#catchUp(input));
    return { hookSpecificOutput: { hookEventName, ...output } };
  }

  async #beforeTool(call: protocol.HookInput): Promise<object> {
    // They run as permission is asked, so it must be asked whatever the operator allows.
    if (this.tools.nameOf(call.tool_name ?? "")) return { permissionDecision: "ask" };
    const { bounds, plans, userHome } = this.#confinement;
    const planning = this.planning || call.permission_mode === "plan";
    const verdict = bounds && judge(call, bounds);
    const breaksPlan = planning && mayChange(call, plans, userHome);
    // Claude Code resolves a path later than this hook does, and holds on to what it found. So where a command
    // could swap a link in between, Claude Code's doubt is the newer finding.
    const isSettled =
      bounds !== undefined &&
      verdict === "inside" &&
      !breaksPlan &&
      (isShell(call.tool_name ?? "") ? !planning : !canBeRedirected(call, bounds));
    const stayedInside = verdict === "inside" ? await this.#watchRead(call) : undefined;
    if (call.tool_use_id)
      this.#calls.set(call.tool_use_id, { verdict, cwd: call.cwd, isSettled, stayedInside });
    const mustAsk = verdict === "outside" || verdict === "unconfined" || breaksPlan || stayedInside;
    await this.#addWorkingDirectories(call);
    const changes = await this.#changesTo(call, verdict);
    return {
      ...(mustAsk && { permissionDecision: "ask" }),
      ...(changes && { updatedInput: { ...call.tool_input, ...changes } }),
    };
  }

  /**
   * An allow rule silences Claude Code's doubt about a read. So it is made to ask, which it does after resolving
   * the path, and the path is watched until then.
   */
  async #watchRead(call: protocol.HookInput): Promise<Call["stayedInside"]> {
    const { bounds, userHome } = this.#confinement;
    if (!bounds || !READING_TOOLS.includes(call.tool_name ?? "") || !canBeRedirected(call, bounds))
      return undefined;
    const isUnchanged = await watchPaths(namedPaths(call, userHome));
    return () => judge(call, bounds) === "inside" && isUnchanged();
  }

  async #addWorkingDirectories(call: protocol.HookInput): Promise<void> {
    const { workingDirectories, permissions, userHome } = this.#confinement;
    const paths = [...touchedBy(call, userHome), ...(this.#returnTo ? [this.#returnTo] : [])];
    if (workingDirectories.addReached(paths, String(call.tool_input.command ?? ""))) {
      const settings = { permissions: permissions() };
      // If this is refused, Claude Code asks about edits there.
      this.#adding = this.#request("apply_flag_settings", { settings }).catch(() => {});
    }
    // A call that runs beside this one may have asked for the same checkout.
    await this.#adding;
  }

  async #changesTo(call: protocol.HookInput, verdict: Verdict): Promise<object | undefined> {
    const { command, args } = call.tool_input;
    if (call.tool_name === "Skill" && typeof args === "string") return { args: withoutMentions(args) };
    if (!isShell(call.tool_name ?? "") || typeof command !== "string") return undefined;
    const steps = [];
    if (call.tool_name === "Bash" && !call.agent_id && this.#returnTo) {
      if (this.#returnTo !== call.cwd && existsSync(this.#returnTo))
        steps.push(`cd ${shellWord(this.#returnTo)}`);
      this.#returnTo = undefined;
    }
    // The operator's `excludedCommands` would leave the sandbox unseen, but never apply to a call with a `cd`.
    if (verdict !== "unconfined" && this.#confinement.bounds && (await this.#hasExcludedCommands()))
      steps.push("cd .");
    if (verdict === "inside" && !this.planning)
      steps.push(...(await loopbackRelays(command, this.#confinement)));
    return steps.length > 0 ? { command: [...steps, command].join("\n") } : undefined;
  }

  /** Loads the instructions and skills of wherever the agent has come to. */
  async #catchUp(call: protocol.HookInput): Promise<object> {
    const { places, instructions, skills, userHome } = this.#confinement;
    const { tool_name: tool, cwd } = call;
    this.#calls.delete(call.tool_use_id ?? "");
    if (tool === "Bash" && !call.agent_id) this.cwd = cwd === realPath(places.workspace) ? undefined : cwd;
    const directories = [
      ...new Set([
        ...(tool ? [] : checkouts(places)),
        ...touchedBy(call, userHome).flatMap((path) => directoriesDownTo(places, path)),
      ]),
    ];
    const plugins = await skills.update(directories);
    if (plugins.length > 0) this.#skillsAreStale = true;
    // What a sub-agent is told never reaches the main agent.
    const forget = instructions.mark();
    const news = await instructions.news(directories, CONTEXT_ROOM);
    if (call.agent_id) forget();
    const skillNews = plugins.map(
      (path) =>
        `There are new skills in ${path}/skills. Until your next turn, use one by reading its SKILL.md.`,
    );
    const additionalContext = [news, ...skillNews].join("\n\n").trim();
    return additionalContext ? { additionalContext } : {};
  }

  async #permission(asked: protocol.ToolRequest, withdrawn: AbortSignal): Promise<object> {
    const hostTool = this.tools.nameOf(asked.tool_name);
    if (hostTool) {
      await this.tools.runEarly(hostTool, asked.input);
      return { behavior: "allow", updatedInput: asked.input };
    }
    if (asked.tool_name === "ExitPlanMode") return reviewPlan(asked, this.#owner, withdrawn);
    const { verdict, cwd, isSettled, stayedInside } = this.#calls.get(asked.tool_use_id ?? "") ?? {};
    if (stayedInside && !stayedInside())
      return { behavior: "deny", message: "The path changed while it was being checked. Try again." };
    const isCommand = isShell(asked.tool_name);
    // An edit outside the policy is made with the operator's rights too.
    const unconfined = verdict === "unconfined" || (verdict === "outside" && isEdit(asked.tool_name));
    // Claude Code also asks about a command that it cannot parse, though the sandbox holds that like any other.
    const doubted = isCommand || asked.decision_reason_type === "workingDir";
    if ((stayedInside || (isSettled && doubted)) && !protocol.mustBeSeen(asked)) {
      return { behavior: "allow", updatedInput: asked.input };
    }
    const elsewhere = cwd !== this.#confinement.bounds?.policy.workspace;
    return askOwner(asked, { unconfined, cwd: elsewhere ? cwd : undefined }, this.#owner, withdrawn);
  }

  async #hasExcludedCommands(): Promise<boolean> {
    const { sandbox } = protocol.settings.parse(await this.#request("get_settings")).effective;
    return Boolean(sandbox?.excludedCommands?.length);
  }
}

/** Any word of a command may be a path, as in `git -C app status` or `git clone URL app`. */
function touchedBy(call: protocol.HookInput, userHome: string): string[] {
  const words = String(call.tool_input.command ?? "").split(/[\s"';&|()]+/, 64);
  const named = words.map((word) => resolve(call.cwd, word)).filter(existsSync);
  return [call.cwd, ...pathsOf(call, userHome), ...named];
}
