import {
  type AgentPlugin,
  type AgentProvider,
  CofferError,
  checkKeys,
  defineAgentPlugin,
  errorMessage,
  type Role,
  removeDirectory,
  type Workplace,
} from "@coffer/agent-registry";
import { z } from "zod";
import {
  BRIDGE_KEYS,
  type BridgeConfig,
  type BridgeOptions,
  bridgeConfig,
  bridgeOptions,
} from "../bridge-options.ts";
import { askerOf } from "../conversation/asker.ts";
import { createBridge } from "../conversation/bridge.ts";
import { resumeOrStart } from "../conversation/resume.ts";
import { stampOfCheckouts, stampOfFiles } from "../conversation/stamp.ts";
import { cachedSurvey } from "../conversation/survey.ts";
import { withGitGuard } from "../git-guard/index.ts";
import { ToolEndpoint, withDirectLoopback } from "../host-tools/endpoint.ts";
import { AcpOffer } from "../host-tools/for-acp.ts";
import { needsSandbox } from "../members/member.ts";
import { sessionFiles } from "../members/session-files.ts";
import { type Pooled, withMembers } from "../members/with-members.ts";
import { type AgentProcess, type StartOptions, startProcess } from "../process/agent-process.ts";
import { claimantOf } from "../process/claimant.ts";
import type { ProcessPool } from "../process/pool.ts";
import { locate, type Program } from "../process/program.ts";
import { type SharedProcess, sharedProcess } from "../process/shared-process.ts";
import { unlessAborted } from "../process/waiting.ts";
import { sandboxPolicy } from "../sandbox/policy.ts";
import { whyNoSandbox } from "../sandbox/probe.ts";
import { listed, workspaceSkills } from "../workspace/runnable-skills.ts";
import { type Connection, connectTo } from "./connection.ts";
import { EFFORTS } from "./effort-and-mode.ts";
import { optionsForMember, setUpForMember } from "./for-member.ts";
import { HeadStart } from "./head-start.ts";
import { traitsOf } from "./known-agents.ts";
import { openSession } from "./open-session.ts";
import { probe } from "./probe.ts";
import { Occupant } from "./sandbox/occupant.ts";
import { bringTranscripts, copyOf } from "./sandbox/own-directory.ts";
import { socketFilter } from "./sandbox/seccomp.ts";
import { AcpSession } from "./session.ts";
import { namesOf, resumeState } from "./session-state.ts";
import { acpProgram, detailsOf, readSetUp, type StatedSetUp } from "./set-up.ts";
import { promptCommands } from "./skills.ts";

/** Settings of an ACP agent. */
export interface AcpOptions extends BridgeOptions, StatedSetUp {
  readonly command: string;
  /** What messages call it. The command's file name, unless given. */
  readonly name?: string;
  /** Runs it with no sandbox, so that only its own rules limit what it reads and writes. */
  readonly unconfined?: boolean;
}

/** The process that serves one person in one workspace. */
interface Host {
  readonly personId: string | undefined;
  readonly shared: SharedProcess<Connection>;
  /** The conversations that are waiting for it, which answer for the hosts that it reaches as it starts. */
  readonly arriving: Set<Occupant>;
  /** Its latest connection, which may have ended. */
  connection(): Connection | undefined;
  /** Until a turn has come for a process that was started ahead. */
  headStart?: HeadStart;
}

/**
 * Any agent that speaks the Agent Client Protocol on its standard streams.
 *
 * ```ts
 * const agents = { gemini: acp({ environment: process.env, command: "gemini", args: ["--acp"] }) };
 * ```
 */
export function acp(options: AcpOptions): AgentProvider {
  checkKeys(options, "acp's options", [...BRIDGE_KEYS, "name", "unconfined", "directories", "modelApis"]);
  return withMembers(options, {
    name: acpProgram(options).name,
    forOwners: (shared) => acpBridge(shared, "owner"),
    forMember: (confined) => ({ provider: acpBridge(optionsForMember(confined), "member") }),
  });
}

function acpBridge(options: Pooled<AcpOptions>, role: Role): AgentProvider {
  const { pool } = options;
  const program = acpProgram(options);
  const { name } = program;
  const sandboxed = !options.unconfined && options.permissions !== "allow";
  const hosts = new Map<string, Host>();
  const endpoint = new ToolEndpoint();
  let models: readonly string[] | undefined;

  const commandSurvey = cachedSurvey((signal) => probe(program, signal, "skills"));

  async function checkReady(): Promise<void> {
    locate(program);
    if (!sandboxed) return;
    // The remedy of running it unconfined is not for members.
    await requireSandbox(program).catch((error: unknown) =>
      Promise.reject(role === "member" ? needsSandbox(name) : error),
    );
  }

  /** Agents are slow to start and large, so one person's conversations share a process. */
  function hostFor({ workspace, repositories, requester }: Workplace): Host {
    const key = JSON.stringify([workspace, repositories ?? [], requester?.personId]);
    const known = hosts.get(key);
    if (known) return known;
    const arriving = new Set<Occupant>();
    let connection: Connection | undefined;
    const shared = sharedProcess(async ({ signal, claimant }) => {
      await checkReady();
      connection = undefined;
      const occupants = () => [
        ...(connection?.occupants ?? []),
        ...arriving,
        ...(host.headStart ? [host.headStart.occupant] : []),
      ];
      const start = { cwd: workspace, pool, signal, claimant };
      connection = await connectTo(await launch(start, occupants), name, signal);
      return connection;
    });

    async function launch(start: StartOptions, occupants: () => Occupant[]): Promise<AgentProcess> {
      if (!sandboxed) return startProcess(withDirectLoopback(program), start);
      const { startSandboxed } = await import("./sandbox/sandbox.ts");
      const request = { workspace, repositories, requester };
      const setUp = role === "member" ? setUpForMember(program, options) : readSetUp(program, options);
      return startSandboxed(
        program,
        { options, request, setUp, occupants, toolsUrl: await endpoint.url() },
        start,
      );
    }

    const host: Host = { personId: requester?.personId, shared, arriving, connection: () => connection };
    hosts.set(key, host);
    return host;
  }

  const stampOf = (workplace: Workplace): string =>
    stampOfFiles(readSetUp(program, options).directories) + stampOfCheckouts(workplace);

  const { compact: _notInTheProtocol, ...bridge } = createBridge({
    name,
    defaultModel: options.model,
    async survey(signal) {
      if (!models) await checkReady();
      return { models: models ?? (await probe(program, signal, "models")).models };
    },
    steers: traitsOf(program).steers,
    efforts: EFFORTS,
    plans: true,
    async skills(workplace) {
      await checkReady();
      // Asked outside a member's sandbox, the agent would list the operator's own.
      if (role === "member") return listed(await workspaceSkills(workplace));
      const connection = hostFor(workplace).connection();
      const own = connection?.process.alive
        ? promptCommands(connection.commands.latest)
        : ((await commandSurvey.get()).skills ?? []);
      return listed([...own, ...(await workspaceSkills(workplace))]);
    },
    async open(request, emit, signal) {
      const { workspace } = request;
      const host = hostFor(request);
      const { shared, arriving } = host;
      const occupant = new Occupant(askerOf(request.owner, request.language));
      arriving.add(occupant);
      try {
        await host.headStart?.handOver(() => stampOf(request));
        host.headStart = undefined;
        return await shared.use({ workspace, signal, claimant: claimantOf(request, emit) }, (connection) =>
          resumeOrStart(program, resumeState, request, emit, async (resumed) => {
            const movesIn = sandboxed && !resumed?.sandboxed;
            if (movesIn && resumed) {
              const { personal } = sandboxPolicy(options, request);
              for (const directory of readSetUp(program, options).directories)
                bringTranscripts(directory, copyOf(directory, name, personal, workspace), resumed.sessionId);
            }
            const offer = await new AcpOffer(request.tools).open(endpoint, connection.capabilities);
            void connection.process.ended.then(() => offer.revoke());
            // An agent may load the hooks of each root, so one with no sandbox gets only the workspace.
            const places = sandboxed ? request : { workspace };
            const opened = await unlessAborted(openSession(connection, places, resumed, offer), signal);
            if (!connection.process.alive) throw await connection.process.ended;
            // It has yet to be told of the sandbox.
            if (movesIn) Object.assign(opened.state, { sandboxed, briefed: false });
            models = namesOf(opened.model);
            return new AcpSession(connection, opened, { ...options, occupant, sandboxed }, request);
          }),
        );
      } finally {
        arriving.delete(occupant);
      }
    },
    async close() {
      const stopping = [...hosts.values()].map(
        ({ shared, headStart }) => headStart?.cancel() ?? shared.stop(),
      );
      await Promise.all([commandSurvey.close(), ...stopping]);
      await endpoint.close();
    },
  });

  const provider: AgentProvider = {
    ...bridge,
    async forget({ requester }, conversations) {
      for (const { personId, shared } of hosts.values())
        if (personId === requester?.personId) await shared.stop();
      // A session that ran with no sandbox is in the operator's own directory.
      const ids = conversations.flatMap(({ resume }) => resumeState.safeParse(resume).data?.sessionId ?? []);
      for (const directory of readSetUp(program, options).directories)
        for (const file of sessionFiles(directory, ids)) await removeDirectory(file);
    },
    async prepare(expected) {
      const host = hostFor(expected);
      if (host.arriving.size > 0 || host.shared.isRunning() || !pool.hasRoom()) return;
      host.headStart = new HeadStart(host.shared, expected, stampOf(expected));
      await host.headStart.ready;
    },
    // A status report is not worth the start of so large a process.
    async availability(language) {
      try {
        await checkReady();
        return { available: true, details: detailsOf(program, options, sandboxed) };
      } catch (error) {
        return { available: false, reason: errorMessage(error, language) };
      }
    },
  };
  return sandboxed
    ? withGitGuard(provider, options, { lingers: !traitsOf(program).detaches, startsInside: true })
    : provider;
}

const acpConfig = bridgeConfig.required({ command: true }).extend({
  unconfined: z.boolean().optional(),
  directories: z
    .array(
      z
        .string()
        .trim()
        .regex(/^~?\/[^/]/, "expected a folder's whole path, such as ~/.my-agent."),
    )
    .optional(),
  model_apis: z
    .array(
      z.strictObject({
        url: z.url({ protocol: /^https?$/, error: "expected a URL such as https://api.example.com." }),
        key: z
          .string()
          .trim()
          .regex(/^[A-Z_][A-Z\d_]*$/, "expected the name of a variable in env, and not its value.")
          .optional(),
      }),
    )
    .optional(),
});

/** An ACP agent's keys in the config file. */
type AcpConfig = BridgeConfig &
  Pick<AcpOptions, "command" | "unconfined" | "directories"> & { model_apis?: AcpOptions["modelApis"] };

/** The agent type `acp`. Its processes count against `pool`. */
export function acpPlugin(pool: ProcessPool): AgentPlugin<AcpConfig> {
  return defineAgentPlugin<AcpConfig>({
    type: "acp",
    contract: 1,
    options: acpConfig,
    create: ({ model_apis: modelApis, ...config }, context) =>
      acp({ ...bridgeOptions(config, context, pool), name: context.key, modelApis }),
  });
}

async function requireSandbox({ name, env }: Program): Promise<void> {
  const problem =
    process.platform === "linux" && socketFilter()
      ? await whyNoSandbox(env, ["bwrap"])
      : {
          en: "ACP agents have one only on Linux, on x64 or arm64.",
          zh: "ACP 智能体只在 x64 或 arm64 的 Linux 上才有沙箱。",
        };
  if (!problem) return;
  throw new CofferError("SANDBOX_UNAVAILABLE", {
    en: `${name} has no sandbox here. ${problem.en} To run it without one, free to read your keys and files, give the agent "unconfined: true" in the config.`,
    zh: `${name} 在这台机器上没有可用的沙箱。${problem.zh}如果要在没有沙箱的情况下运行（它将可以读取你的密钥和文件），请在配置中为该智能体加上“unconfined: true”。`,
  });
}
