import { createInterface } from "node:readline";
import type { AgentLaunch } from "@coffer/testkit/agents";
import type { Lab } from "../rig/lab.ts";
import { type Child, startChild } from "../rig/processes.ts";
import { STALL_MS } from "../rig/traffic.ts";

/** An agent CLI with nothing around it: no chat, no store. */
export interface BareAgent {
  /** Takes one turn of a single conversation, and resolves with the reply. */
  ask(prompt: string): Promise<string | undefined>;
  /** Waits for whatever follows a reply, which is not timed. */
  rest?(): Promise<unknown>;
  /** Ends its process, and resolves with the session to resume. */
  end?(): Promise<string | undefined>;
}

export type StartBareAgent = (lab: Lab, launch: AgentLaunch) => Promise<BareAgent>;

interface ClaudeLine {
  readonly type: string;
  readonly session_id?: string;
  readonly result?: string;
}

interface CodexLine {
  readonly id?: number;
  readonly method?: string;
  readonly result?: { readonly thread?: { readonly id: string } };
  readonly params?: { readonly item?: { readonly type: string; readonly text?: string } };
}

const CLAUDE_ARGS = ["-p", "--output-format", "stream-json", "--verbose"];
const isResult = ({ type }: ClaudeLine): boolean => type === "result";

export async function claudePerTurn(lab: Lab, launch: AgentLaunch, session?: string): Promise<BareAgent> {
  let resume = session ? ["--resume", session] : [];
  let child: Child | undefined;
  return {
    async ask(prompt) {
      const cli = startCli<ClaudeLine>(lab, launch, [...CLAUDE_ARGS, ...resume]);
      child = cli.child;
      child.process.stdin.end(prompt);
      const { session_id, result } = await cli.next(isResult);
      resume = ["--resume", `${session_id}`];
      return result;
    },
    rest: async () => child?.ended,
  };
}

export const claudeWarm: StartBareAgent = async (lab, launch) => {
  const cli = startCli<ClaudeLine>(lab, launch, [...CLAUDE_ARGS, "--input-format", "stream-json"]);
  let last: ClaudeLine | undefined;
  return {
    async ask(content) {
      cli.send({ type: "user", message: { role: "user", content } });
      last = await cli.next(isResult);
      return last.result;
    },
    async end() {
      cli.child.process.stdin.end();
      await cli.child.ended;
      return last?.session_id;
    },
  };
};

/** `thread` holds the settings that its thread starts with. */
export async function codexServer(lab: Lab, launch: AgentLaunch, thread: object = {}): Promise<BareAgent> {
  const cli = startCli<CodexLine>(lab, launch, ["app-server"]);
  let lastId = 0;
  const call = (method: string, params: object): Promise<CodexLine> => {
    cli.send({ id: ++lastId, method, params });
    return cli.next((line) => line.id === lastId && !line.method);
  };
  await call("initialize", {
    clientInfo: { name: "bench", version: "0" },
    capabilities: { experimentalApi: true },
  });
  cli.send({ method: "initialized" });
  const threadId = (await call("thread/start", thread)).result?.thread?.id;
  return {
    async ask(text) {
      let reply: string | undefined;
      // Its answer is not awaited, since the turn's events may come first.
      cli.send({ id: ++lastId, method: "turn/start", params: { threadId, input: [{ type: "text", text }] } });
      await cli.next(({ method, params }) => {
        if (method === "item/completed" && params?.item?.type === "agentMessage") reply = params.item.text;
        return method === "turn/completed";
      });
      return reply;
    },
  };
}

interface JsonLinesCli<Line> {
  readonly child: Child;
  send(message: object): void;
  /** Reads on to the first line that is wanted. */
  next(wanted: (line: Line) => boolean): Promise<Line>;
}

function startCli<Line>(lab: Lab, launch: AgentLaunch, args: readonly string[]): JsonLinesCli<Line> {
  const child = startChild(lab, { ...launch, args: [...launch.args, ...args], cwd: launch.env.HOME });
  const lines = createInterface(child.process.stdout)[Symbol.asyncIterator]();
  return {
    child,
    send: (message) => void child.process.stdin.write(`${JSON.stringify(message)}\n`),
    async next(wanted) {
      const deadline = setTimeout(child.kill, STALL_MS).unref();
      for (let read = await lines.next(); !read.done; read = await lines.next()) {
        const line: Line = JSON.parse(read.value);
        if (!wanted(line)) continue;
        clearTimeout(deadline);
        return line;
      }
      throw new Error(`${launch.command} stalled or ended early:\n${child.output()}`);
    },
  };
}
