import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type AgentLaunch, scriptedClaudeCode, scriptedCodex } from "@coffer/testkit/agents";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openStage, PLATFORMS, SUMMARY } from "./stage.ts";

const CLI = join(import.meta.dirname, "../../dist/cli.js");
const PATIENCE = { timeout: 40_000 };

const AGENTS = [
  {
    key: "claude_code",
    scripted: scriptedClaudeCode,
    ready: /shift\+tab to cycle/,
    /** Answers the questions of a first start. */
    prepare({ CLAUDE_CONFIG_DIR, ANTHROPIC_API_KEY }, directories) {
      const projects = Object.fromEntries(
        directories.map((path) => [path, { hasTrustDialogAccepted: true }]),
      );
      const state = {
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: [ANTHROPIC_API_KEY] },
        projects,
      };
      writeFileSync(join(CLAUDE_CONFIG_DIR, ".claude.json"), JSON.stringify(state));
    },
  },
  {
    key: "codex",
    scripted: scriptedCodex,
    /** Its daemon would outlive the test. */
    ownArgs: ["--no-daemon"],
    ready: /Ask Codex to do anything/,
    /** It asks this whenever it opens the workspace, which Coffer has it distrust. */
    question: /Open restricted/,
    prepare({ CODEX_HOME }, [project]) {
      appendFileSync(join(CODEX_HOME, "config.toml"), `[projects."${project}"]\ntrust_level = "trusted"\n`);
    },
  },
];

describe.each(AGENTS)("$key in a terminal", { timeout: 120_000 }, (agent) => {
  const { key, scripted, ready, question, prepare } = agent;
  let stage: Awaited<ReturnType<typeof openStage>>;
  let launch: AgentLaunch;
  let project: string;
  let windows = 0;
  const tmux = (...args) =>
    execFileSync("tmux", ["-S", join(stage.gateway.directory, "tmux"), "-f", "/dev/null", ...args], {
      env: { ...stage.gateway.env, LANG: "C.UTF-8" },
      encoding: "utf8",
    });

  /** Runs a program in a terminal, which stays open after the program has ended. */
  function terminal(command, env = {}) {
    const name = `t${++windows}`;
    const variables = Object.entries(env).flatMap(([variable, value]) => ["-e", `${variable}=${value}`]);
    const shell = ["/bin/sh", "-c", '"$@"; echo "ended with $?"; sleep 600', "sh"];
    tmux(
      "new-session",
      "-d",
      "-s",
      name,
      "-x",
      "160",
      "-y",
      "60",
      "-c",
      project,
      ...variables,
      ...shell,
      ...command,
    );
    const screen = () => tmux("capture-pane", "-p", "-J", "-t", name);
    const shows = (pattern) => expect.poll(screen, PATIENCE).toMatch(pattern);
    const childOf = (pid) => Number.parseInt(readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8"), 10);
    return {
      shows,
      /** Waits until the agent takes input in the workspace. */
      async opens() {
        if (question) {
          await shows(question);
          // Codex drops the keys that come just as it draws a question.
          const answer = () => {
            if (question.test(screen())) tmux("send-keys", "-t", name, "Enter");
            return screen();
          };
          await expect.poll(answer, { ...PATIENCE, interval: 200 }).toMatch("Echo: basil");
        }
        await shows(ready);
      },
      /** The program, and the chain of processes that it started: Codex has a launcher. */
      pids() {
        const program = childOf(tmux("display-message", "-p", "-t", name, "#{pane_pid}").trim());
        const chain = (pid) => (pid ? [pid, ...chain(childOf(pid))] : []);
        return chain(program);
      },
      async enter(text) {
        tmux("send-keys", "-t", name, "-l", text);
        await shows(text);
        // Codex takes keys that come this fast for a paste, until one of them is no character.
        tmux("send-keys", "-t", name, "End");
        tmux("send-keys", "-t", name, "Enter");
      },
    };
  }
  const coffer = (...args) => terminal([process.execPath, CLI, ...args]);

  beforeAll(async () => {
    stage = await openStage(PLATFORMS["Telegram by polling"]);
    launch = scripted(stage.model.url, stage.gateway.directory);
    project = join(stage.gateway.directory, "project");
    mkdirSync(project);
    prepare(launch.env, [project, stage.workspace]);
    await stage.start();
    tmux("new-session", "-d", "sleep 600");
  }, 60_000);
  afterAll(async () => {
    tmux("kill-server");
    await stage.close();
  });

  test("open waits for the chat's turn, holds back the next, and that one knows what happened", async () => {
    const chat = await stage.owner();
    await chat.ask(`/agent ${key}`);
    await chat.turn("basil");
    chat.say("hang");
    await expect.poll(() => stage.model.hanging, PATIENCE).toBe(1);
    const first = coffer("open");
    await first.shows("Waiting for the chat's turn");
    stage.model.release();
    await first.opens();
    await first.enter("thyme");
    await first.shows("Echo: thyme");
    expect(stage.model.requests.findLast(({ prompt }) => prompt === "thyme").messages[0].text).toBe("basil");
    await coffer("open").shows(/already open in a terminal[\s\S]*ended with 1/);

    // The agent's program can outlive the command that started it, and a gateway can start meanwhile.
    const [command, ...programs] = first.pids();
    process.kill(command, "SIGKILL");
    await stage.gateway.kill();
    await stage.start();
    const from = chat.messages().length;
    await chat.expecting(/open in a terminal/, "recall");
    expect(await chat.ask("/status")).toContain("the terminal to close");
    for (const pid of programs.slice(0, key === "codex" ? 2 : 1)) process.kill(pid, "SIGKILL");
    expect((await chat.next(/^You said/, from)).text).toMatch(/basil.*thyme/s);
    await chat.next(SUMMARY, from);

    await stage.gateway.kill();
    const second = coffer("open");
    await second.opens();
    await second.shows("You said");
    await stage.start();
    await second.enter("/exit");
    await second.shows("ended with 0");
  });

  test("adopt goes on in the chat with a copy of a session that is still open", async () => {
    const chat = await stage.owner();
    const adopt = (...args) => coffer("adopt", "home", ...args, "--to", chat.person.id);
    await adopt().shows(/No session was begun in[\s\S]*ended with 1/);
    const own = terminal([launch.command, ...launch.args, ...(agent.ownArgs ?? [])], launch.env);
    await own.shows(ready);
    await own.enter("oregano");
    await own.shows("Echo: oregano");
    await adopt("../no-such").shows(/No session has the id[\s\S]*ended with 1/);
    await adopt().shows("ended with 0");
    await chat.next(/terminal session with .*oregano/);

    await own.enter("mint");
    await own.shows("Echo: mint");
    expect((await chat.turn("recall"))[0]).toBe("You said: oregano");
    const records = await stage.audit("type=CHANNEL_SESSION_ADOPTED");
    expect(records).toMatchObject([
      { actor: "operator", details: { agent_key: key, chat_id: chat.person.id } },
    ]);
  });
});
