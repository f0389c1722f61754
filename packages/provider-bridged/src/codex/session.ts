import { isCofferError, type TurnRequest } from "@coffer/agent-registry";
import { z } from "zod";
import type { BridgeOptions } from "../bridge-options.ts";
import { notices } from "../conversation/notices.ts";
import { askEach } from "../conversation/questions.ts";
import type { SessionRequest } from "../conversation/recap.ts";
import type { Session, TurnKind } from "../conversation/session.ts";
import type { Turn } from "../conversation/turn.ts";
import type { Emit } from "../conversation/turn-stream.ts";
import { TurnTaking } from "../conversation/turn-taking.ts";
import { isMember } from "../members/member.ts";
import { stopped } from "../process/agent-process.ts";
import { answeredWithin, INTERRUPT_MS, SHARED_STOP_MS, succeedsWithin } from "../process/waiting.ts";
import { hostApproval, isListedHost } from "../sandbox/hosts.ts";
import { type PolicyRequest, samePolicy } from "../sandbox/policy.ts";
import { realPath } from "../workspace/paths.ts";
import { picturesOf } from "../workspace/pictures.ts";
import { type AppServer, NAME, type Route } from "./app-server.ts";
import type { OpenThread } from "./open-thread.ts";
import { Output } from "./output.ts";
import * as protocol from "./protocol.ts";
import { answerRequest } from "./requests.ts";
import { inputOf } from "./skills.ts";
import { Steering } from "./steering.ts";
import type { Strand } from "./strand.ts";
import { TurnSettings } from "./turn-settings.ts";
import { workspaceInstructions } from "./workspace-instructions.ts";

export const resumeState = z.object({
  thread: z.string(),
  /** It began in a terminal. Codex takes a thread's instructions only as it starts, so they go with each turn. */
  adopted: z.boolean().optional(),
});

const CARRY_OUT = "The plan is approved. Carry it out.";

/** One conversation, as a thread of the shared server. */
export class CodexSession implements Session {
  readonly ended: Promise<void>;
  readonly pid: number | undefined;
  readonly #server: AppServer;
  readonly #thread: OpenThread;
  readonly #request: TurnRequest;
  readonly #turns: TurnTaking;
  readonly #output: Output;
  readonly #settings: TurnSettings;
  readonly #steering: Steering;
  readonly #adopted: boolean;
  readonly #stopping = new AbortController();
  readonly #idle: NodeJS.Timeout;
  readonly #holds = new Set<() => void>();
  /** The owner's answers since the last prompt, since one install makes many connections. */
  readonly #hosts = new Map<string, Promise<boolean>>();
  /** The request of the latest turn. */
  #latest: TurnRequest;
  #releaseWork: (() => void) | undefined;
  #closing: Promise<void> | undefined;
  #markEnded = () => {};
  #markClosed = () => {};

  constructor(
    server: AppServer,
    thread: OpenThread,
    options: BridgeOptions,
    request: TurnRequest,
    idleMs: number,
  ) {
    this.#server = server;
    this.#thread = thread;
    this.#request = request;
    this.#latest = request;
    this.pid = server.process.pid;
    this.#settings = new TurnSettings(server, thread);
    this.#adopted =
      thread.resumed && resumeState.safeParse(request.conversation.resume).data?.adopted === true;
    this.#turns = new TurnTaking(
      { hold: () => this.#hold(), close: () => this.close() },
      request,
      options.permissions,
    );
    this.#output = new Output({ threadId: thread.id, model: thread.model }, thread.resumed, {
      openUnprompted: () => this.#turns.unprompted(),
      turnStarted: (strand) => this.#turnStarted(strand),
      subAgentStarted: (threadId) => server.routes.set(threadId, route),
      asked: (questions, turn) => this.#relay(questions, turn),
      planned: (plan, turn) => this.#review(plan, turn),
      echoed: (id) => this.#steering.echoed(id),
    });
    this.#steering = new Steering(server, this.#output.main);
    if (thread.confinement) {
      thread.confinement.network.mayReach = (host) => this.#mayReach(host);
      thread.confinement.network.onCommand = (callId, command) => this.#output.started(callId, command);
    }
    thread.offer.tools.caller = this.#turns;
    const route = this.#route();
    server.routes.set(thread.id, route);
    this.ended = new Promise((resolve) => {
      this.#markEnded = resolve;
    });
    // A busy server is never evicted, so each of its threads is unloaded when it has been idle.
    this.#idle = setTimeout(() => this.#holds.size === 0 && this.close(), idleMs).unref();
    for (const notification of thread.backlog) route.notified(...notification);
  }

  /** A thread's permissions are fixed as it loads, and a server's login as it starts. */
  fits(request: PolicyRequest): boolean {
    const server = this.#server;
    return (
      server.process.takesWork &&
      !this.#closing &&
      samePolicy(request, this.#request) &&
      (this.#thread.confinement?.isIntact() ?? true) &&
      !server.hasOldLogin()
    );
  }

  async run(kind: TurnKind, request: SessionRequest, emit: Emit): Promise<void> {
    this.#hosts.clear();
    this.#latest = request;
    try {
      await this.#turns.prompted(request, emit, (turn) => this.#send(kind, request, turn));
    } catch (error) {
      // A login in the system's keyring can change unseen, and only a new server reads it again.
      if (isCofferError(error, "AGENT_LOGGED_OUT")) void this.#server.process.retire();
      throw error;
    }
  }

  steer(text: string): Promise<boolean> {
    return this.#turns.steer((turn) => this.#steering.give(text, turn));
  }

  standBy(): () => void {
    return this.#turns.standBy();
  }

  isAtRest(): boolean {
    return this.#holds.size === 0;
  }

  background(): readonly string[] {
    return this.#output.background;
  }

  close(): Promise<void> {
    this.#closing ??= answeredWithin(SHARED_STOP_MS, this.#server.process, this.#unload());
    return this.#closing;
  }

  #route(): Route {
    const asker = {
      owner: this.#turns,
      workspace: realPath(this.#request.workspace),
      thread: this.#thread,
      changesOf: (itemId: string) => this.#output.changes.get(itemId),
    };
    return {
      notified: (method, params, threadId) => {
        if (method === "thread/closed" && threadId === this.#thread.id) this.#markClosed();
        this.#output.read(method, params, threadId);
        this.#holdWhileWorking();
      },
      answer: (method, params, withdrawn) => answerRequest(method, params, asker, withdrawn),
      noise: () => this.#output.main.turn?.noticeOnce("noise", notices.noise(NAME)),
      ended: (error) => this.#end(error),
    };
  }

  #turnStarted(strand: Strand): void {
    // A member's Codex is not offered a choice of model for sub-agents, but it still obeys one.
    const isForbidden = strand.hasOwnModel && isMember(this.#request);
    if (isForbidden) strand.turn?.noticeOnce("sub-agent", notices.subAgentStopped);
    if (isForbidden || this.#stopping.signal.aborted) void this.#interrupt(strand);
    else this.#steering.offer();
  }

  async #mayReach(host: string): Promise<boolean> {
    if (isListedHost(this.#thread.confinement?.hosts ?? [], host)) return true;
    const answer = this.#hosts.get(host) ?? this.#turns.approve(hostApproval(host), this.#stopping.signal);
    this.#hosts.set(host, answer);
    return answer;
  }

  async #send(kind: TurnKind, request: SessionRequest, turn: Turn): Promise<void> {
    const { main } = this.#output;
    const { threadId } = main;
    main.model = await this.#settings.apply(request);
    const [input, pictures, context] = await Promise.all([
      inputOf(this.#server, request),
      picturesOf(request, turn),
      workspaceInstructions(request, this.#adopted ? this.#thread.instructions : undefined),
    ]);
    if (this.#closing) return;
    // Codex may have begun a turn by itself meanwhile. The message joins that, and the rest is the answer.
    main.turn?.end();
    main.turn = turn;
    if (kind === "compact") {
      await this.#server.request("thread/compact/start", { threadId });
      return;
    }
    // Pictures go as bytes. Codex would open a path with no sandbox, and an agent may have made it a link by then.
    const images = pictures.map(({ mediaType, bytes }) => ({
      type: "image",
      url: `data:${mediaType};base64,${bytes.toString("base64")}`,
    }));
    const sent = this.#say([...images, ...input], context);
    turn.emit({ type: "resume", state: { thread: threadId, ...(this.#adopted && { adopted: true }) } });
    await sent;
  }

  async #say(input: readonly object[], additionalContext?: object): Promise<void> {
    const started = await this.#server.request("turn/start", {
      threadId: this.#thread.id,
      input,
      additionalContext,
    });
    this.#output.accepted(protocol.turnEvent.parse(started).turn.id);
  }

  async #relay(questions: protocol.Questions, turn: Turn): Promise<void> {
    const asked = questions.map(({ title, options }) => ({
      text: title,
      options: (options ?? []).map((label) => ({ label })),
    }));
    const answers = (await askEach(this.#turns, asked, this.#stopping.signal)).map(({ question, answer }) =>
      asked.length > 1 ? `${question.text} ${answer}` : answer,
    );
    if (answers.length > 0 && !turn.over && !this.#closing)
      await this.#say([protocol.textInput(answers.join("\n"))]);
  }

  async #review(plan: string, turn: Turn): Promise<void> {
    const { approved, feedback } = await this.#turns.reviewPlan(plan, this.#stopping.signal);
    const answer = approved ? CARRY_OUT : feedback;
    if (approved && !this.#closing) await this.#settings.apply({ ...this.#latest, planning: false });
    if (answer && !turn.over && !this.#closing) await this.#say([protocol.textInput(answer)]);
  }

  #hold(displaced?: () => void): () => void {
    const release = this.#server.process.hold(displaced);
    this.#holds.add(release);
    return () => {
      release();
      this.#holds.delete(release);
      if (this.#holds.size === 0 && !this.#stopping.signal.aborted) this.#idle.refresh();
    };
  }

  #holdWhileWorking(): void {
    if (this.#output.hasWork) {
      this.#releaseWork ??= this.#hold(this.#turns.displaced);
    } else {
      this.#releaseWork?.();
      this.#releaseWork = undefined;
    }
  }

  #interrupt({ threadId, turnId }: Strand): Promise<unknown> {
    return turnId ? this.#tell("turn/interrupt", { threadId, turnId }) : Promise.resolve();
  }

  /** For clearing up, where a refusal means that there was nothing to clear. */
  #tell(method: string, params: object): Promise<unknown> {
    return this.#server.request(method, params).catch(() => {});
  }

  async #unload(): Promise<void> {
    if (this.#stopping.signal.aborted) return;
    const { process } = this.#server;
    const { main, strands } = this.#output;
    const release = process.hold();
    // Codex announces a command only once it has run for a moment.
    const mayHaveProcesses = this.#output.usedTools || this.#output.hasWork || main.turn?.over === false;
    if (main.model) main.turn?.nameModel(main.answeredBy ?? main.model);
    this.#stopping.abort();
    await Promise.all([...[...strands.values()].map((strand) => this.#interrupt(strand)), main.turn?.ended]);
    // An interrupt leaves commands running.
    await Promise.all(
      [...strands.keys()].map((threadId) => this.#tell("thread/backgroundTerminals/clean", { threadId })),
    );
    if (process.alive && mayHaveProcesses) await this.#thread.tree.endTree();
    const closed = new Promise<void>((resolve) => {
      this.#markClosed = resolve;
    });
    await Promise.all([...strands.keys()].map((threadId) => this.#tell("thread/unsubscribe", { threadId })));
    if (process.alive) await succeedsWithin(INTERRUPT_MS, closed);
    this.#end(stopped(NAME));
    release();
  }

  #end(error: Error): void {
    this.#stopping.abort();
    clearTimeout(this.#idle);
    this.#thread.offer.revoke();
    this.#turns.end(error);
    this.#thread.confinement?.remove();
    for (const threadId of this.#output.strands.keys()) this.#server.routes.delete(threadId);
    this.#releaseWork?.();
    this.#releaseWork = undefined;
    this.#markEnded();
  }
}
