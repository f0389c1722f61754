import { randomUUID } from "node:crypto";
import { CofferError, isCofferError, type Skill, type TurnRequest } from "@coffer/agent-registry";
import { z } from "zod";
import type { BridgeOptions } from "../bridge-options.ts";
import { notices } from "../conversation/notices.ts";
import type { SessionRequest } from "../conversation/recap.ts";
import type { Session, TurnKind } from "../conversation/session.ts";
import type { Turn } from "../conversation/turn.ts";
import type { Emit } from "../conversation/turn-stream.ts";
import { TurnTaking } from "../conversation/turn-taking.ts";
import { offerToClaudeCode } from "../host-tools/for-claude-code.ts";
import { HostTools } from "../host-tools/host-tools.ts";
import type { AgentProcess } from "../process/agent-process.ts";
import { answeredWithin, handshake, INTERRUPT_MS } from "../process/waiting.ts";
import { type PolicyRequest, samePolicy } from "../sandbox/policy.ts";
import { picturesOf } from "../workspace/pictures.ts";
import { holdForBackgroundWork } from "./background.ts";
import { checkoutSkills, runnable } from "./commands.ts";
import type { Confinement } from "./confinement.ts";
import { type Connection, connect } from "./connection.ts";
import { NAME } from "./environment.ts";
import { Output } from "./output.ts";
import { WORKING_MODE } from "./planning.ts";
import * as protocol from "./protocol.ts";
import { withoutMentions } from "./skills.ts";
import { HOOKS, Supervisor } from "./supervisor.ts";
import { versionError } from "./survey.ts";

export const resumeState = z.object({
  session: z.guid(),
  /** The session was left on a model of the owner's choosing, which a resume may keep. */
  switched: z.boolean().optional(),
  /** Where the shell was left. */
  cwd: z.string().optional(),
});
type ResumeState = z.infer<typeof resumeState>;

export const EFFORTS: readonly string[] = ["low", "medium", "high", "xhigh", "max"];

const UNKNOWN = Symbol("unknown model");

/** One conversation, in a Claude Code process of its own. */
export class ClaudeSession implements Session {
  readonly ended: Promise<unknown>;
  readonly pid: number;
  readonly #process: AgentProcess;
  readonly #confinement: Confinement;
  readonly #connection: Connection;
  readonly #turns: TurnTaking;
  readonly #output: Output;
  readonly #supervisor: Supervisor;
  readonly #openedFor: PolicyRequest;
  readonly #defaultModel: { operator?: string; environment?: string };
  readonly #sandboxed: boolean;
  #background: readonly string[] = [];
  /** Reports the resume state again, to the turn that was last sent. */
  #saveState = () => {};
  /** The owner's choice that the process is on. Undefined is the default. */
  #model: string | undefined | typeof UNKNOWN;
  #effort: string | undefined;
  #hasSetEffort = false;
  #efforts = EFFORTS;
  /** The commands that a chat may run, as of the process's start. */
  #commands: readonly Skill[] = [];
  #closing: Promise<void> | undefined;

  constructor(
    process: AgentProcess,
    confinement: Confinement,
    options: BridgeOptions,
    request: TurnRequest,
    resumed: ResumeState | undefined,
  ) {
    this.pid = process.pid;
    this.#process = process;
    this.#confinement = confinement;
    const { workspace, repositories, requester } = request;
    this.#openedFor = { workspace, repositories, requester };
    this.#defaultModel = { operator: options.model, environment: confinement.program.env.ANTHROPIC_MODEL };
    this.#sandboxed = confinement.bounds?.sandboxed ?? false;
    this.#turns = new TurnTaking(
      { hold: process.hold, close: () => this.close() },
      request,
      options.permissions,
    );
    this.#output = new Output(() => this.#turns.unprompted());
    const watchBackground = holdForBackgroundWork(process, this.#turns.displaced, (tasks) => {
      this.#background = tasks;
    });
    this.#connection = connect(process, {
      message: (message) => {
        watchBackground(message);
        if (message.type === "result") this.#saveState();
        const mode = message.subtype === "status" && protocol.status.parse(message).permissionMode;
        if (mode) this.#supervisor.planning = mode === "plan";
        this.#output.read(message);
      },
      noise: () => this.#output.turn?.noticeOnce("noise", notices.noise(NAME)),
      answer: (asked, withdrawn) => this.#supervisor.answer(asked, withdrawn),
    });
    this.#supervisor = new Supervisor(confinement, this.#turns, this.#connection.request, resumed?.cwd);
    this.#supervisor.tools = new HostTools(request.tools, this.#turns);
    this.ended = process.ended.then((error) => {
      this.#turns.end(error);
      confinement.remove();
    });
  }

  /** Waits until the process is ready for a turn. */
  async start(resumed: ResumeState | undefined, signal: AbortSignal): Promise<void> {
    const about = await this.#connection.initialize(signal, {
      hooks: HOOKS,
      ...offerToClaudeCode(this.#supervisor.tools),
    });
    const unfit =
      versionError(about) ?? (this.#sandboxed && !about.sandbox_enabled ? sandboxOff() : undefined);
    if (unfit) {
      await this.#process.stop();
      throw unfit;
    }
    this.#commands = runnable(about.commands);
    this.#efforts = [
      ...new Set([...EFFORTS, ...about.models.flatMap((model) => model.supportedEffortLevels)]),
    ];
    if (resumed?.switched) this.#model = UNKNOWN;
    this.#output.totals = resumed ? await handshake(this.#process, this.#totalsSoFar(), signal) : {};
  }

  fits(request: PolicyRequest): boolean {
    return this.#process.alive && !this.#closing && samePolicy(this.#openedFor, request);
  }

  standBy(): () => void {
    return this.#turns.standBy();
  }

  isAtRest(): boolean {
    return !this.#process.isHeld;
  }

  background(): readonly string[] {
    return this.#background;
  }

  steer(text: string): Promise<boolean> {
    return this.#turns.steer(async (turn) => {
      if (this.#closing) return false;
      const uuid = randomUUID();
      const taken = this.#output.expectSteer(uuid, turn);
      this.#say(uuid, text, false);
      return Promise.race([taken, this.ended.then(() => false)]);
    });
  }

  async run(kind: TurnKind, request: SessionRequest, emit: Emit): Promise<void> {
    try {
      await this.#turns.prompted(request, emit, (turn) => this.#send(kind, request, turn));
    } catch (error) {
      // A new process reads the login afresh.
      if (isCofferError(error, "AGENT_LOGGED_OUT")) await this.close();
      throw error;
    }
  }

  close(): Promise<void> {
    this.#closing ??= this.#interrupt().then(() => this.#process.stop());
    return this.#closing;
  }

  /** Brings the process to the owner's choices for this turn. */
  async #choose(request: TurnRequest): Promise<void> {
    const isNewModel = request.model !== this.#model;
    if (isNewModel) {
      // If this is refused the old model stays in force, so the refusal must end the turn.
      await this.#connection.request("set_model", {
        model: request.model ?? (await this.#findDefaultModel()),
      });
      this.#model = request.model;
    }
    const effort = request.effort?.toLowerCase();
    if (effort !== this.#effort || (isNewModel && this.#hasSetEffort)) {
      // The CLI would ignore a level that it does not know.
      if (effort && !this.#efforts.includes(effort)) throw unknownEffort(effort, this.#efforts);
      const effortLevel = effort ?? (await this.#findDefaultEffort());
      await this.#connection.request("apply_flag_settings", { settings: { effortLevel } });
      this.#hasSetEffort = true;
      this.#effort = effort;
    }
    const { planning = false } = request;
    if (planning !== this.#supervisor.planning) {
      await this.#connection.request("set_permission_mode", { mode: planning ? "plan" : WORKING_MODE });
      this.#supervisor.planning = planning;
    }
  }

  /** The texts of a turn's message. */
  async #textsOf({ skill, prompt, recap }: SessionRequest): Promise<string[]> {
    if (!skill) return [prompt];
    const { places, skills } = this.#confinement;
    const found = (await checkoutSkills(places, this.#commands)).find(({ name }) => name === skill);
    // The operator has added it since the process began.
    if (!found && !this.#commands.some(({ name }) => name === skill))
      await this.#connection.request("reload_skills");
    const name = found ? skills.commandOf(found.directory, found.own) : skill;
    return [...(recap ? [recap] : []), `/${name} ${prompt}`].map(withoutMentions);
  }

  async #send(kind: TurnKind, request: SessionRequest, turn: Turn): Promise<void> {
    await this.#choose(request);
    await this.#supervisor.loadSkills();
    const compacts = kind === "compact";
    const content = compacts ? "/compact" : await contentOf(request, turn, await this.#textsOf(request));
    if (this.#closing) return;
    const uuid = randomUUID();
    const onSession = (session: string) => {
      const switched = request.model !== undefined && { switched: true };
      this.#saveState = () => {
        const { cwd } = this.#supervisor;
        turn.emit({ type: "resume", state: { session, ...switched, ...(cwd && { cwd }) } });
      };
      this.#saveState();
    };
    this.#output.expect({ uuid, turn, compacts, onSession });
    this.#say(uuid, content, compacts || Boolean(request.skill));
  }

  #say(uuid: string, content: string | object[], isCommand: boolean): void {
    // Without `client_composed`, "/clear" is a command and "@../.env" inlines that file.
    this.#process.send({
      type: "user",
      uuid,
      client_composed: !isCommand,
      message: { role: "user", content },
    });
  }

  /** To the CLI, "default" is its built-in model, even when the operator has set another. */
  async #findDefaultModel(): Promise<string> {
    const { operator, environment } = this.#defaultModel;
    if (operator) return operator;
    const { effective } = protocol.settings.parse(await this.#connection.request("get_settings"));
    return effective.env?.ANTHROPIC_MODEL || environment || effective.model || "default";
  }

  /** To the CLI, null is the model's own effort, even when the operator has saved another for that model. */
  async #findDefaultEffort(): Promise<string | null> {
    const { effective, applied } = protocol.settings.parse(await this.#connection.request("get_settings"));
    return effective.modelSettings[applied.model.replace(/\[\w+\]$/, "")]?.effortLevel ?? null;
  }

  /** The request is experimental, and usage can do without it. */
  #totalsSoFar(): Promise<protocol.ModelUsage | undefined> {
    return this.#connection
      .request("get_usage", { skip_behaviors: true })
      .then((usage) => protocol.sessionUsage.parse(usage).session.model_usage)
      .catch(() => undefined);
  }

  /** Lets the CLI close its transcript and report its tokens before it is ended. */
  async #interrupt(): Promise<void> {
    const { turn } = this.#output;
    if (!turn) return;
    this.#output.interrupt();
    this.#connection.request("interrupt", { cancel_queued: true }).catch(() => {});
    await answeredWithin(INTERRUPT_MS, this.#process, turn.ended);
  }
}

function sandboxOff(): CofferError {
  return new CofferError("AGENT_UNCONFINED", {
    en: `${NAME} did not turn its sandbox on. Remove what turns it off from its managed settings, or set "permissions: allow" for the agent.`,
    zh: `${NAME} 没有启用沙箱。请从它的托管设置中删除关闭沙箱的选项，或为该智能体设置“permissions: allow”。`,
  });
}

function unknownEffort(effort: string, known: readonly string[]): CofferError {
  return new CofferError("UNKNOWN_EFFORT", {
    en: `${NAME} has no effort level "${effort}". Choose from: ${known.join(", ")}.`,
    zh: `${NAME} 没有“${effort}”这个推理强度。可选：${known.join("、")}。`,
  });
}

/** The CLI reads a command from the last text. */
async function contentOf(
  request: TurnRequest,
  turn: Turn,
  texts: readonly string[],
): Promise<string | object[]> {
  const pictures = (await picturesOf(request, turn)).map(({ mediaType, bytes }) => ({
    type: "image",
    source: { type: "base64", media_type: mediaType, data: bytes.toString("base64") },
  }));
  if (pictures.length === 0 && texts.length === 1) return texts.join();
  return [...pictures, ...texts.filter((text) => text.trim()).map((text) => ({ type: "text", text }))];
}
