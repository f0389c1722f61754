import { execFile } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { scriptedClaudeCode, scriptedCodex, scriptedQwenCode } from "@coffer/testkit/agents";
import { startScriptedModel } from "@coffer/testkit/model";
import { describe, expect, it, onTestFinished } from "vitest";

const MCP_SERVER = `
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "sums", version: "1" } },
    "tools/list": { tools: [{ name: "double", inputSchema: { type: "object", properties: { n: { type: "number" } } }, annotations: { readOnlyHint: true } }] },
    "tools/call": { content: [{ type: "text", text: "doubled to " + params?.arguments?.n * 2 }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: "Method not found" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
});`;

function codexArguments(launch, server) {
  const table = `[mcp_servers.sums]\nrequired = true\ncommand = "${server.command}"\nargs = ["${server.args}"]\n`;
  appendFileSync(join(launch.env.CODEX_HOME, "config.toml"), table);
  return ["exec", "--skip-git-repo-check", "hello"];
}

const mcpConfig = (server) => ["--mcp-config", JSON.stringify({ mcpServers: { sums: server } })];

const CLIS = [
  {
    name: "Claude Code",
    prepare: scriptedClaudeCode,
    arguments: (_, server) => ["-p", "hello", "--allowedTools", "mcp__sums__double", ...mcpConfig(server)],
  },
  {
    name: "Codex on another vendor's model",
    prepare: (url, directory) => scriptedCodex(url, directory, { model: "scripted-small" }),
    arguments: codexArguments,
  },
  {
    name: "Qwen Code",
    prepare: scriptedQwenCode,
    arguments: (launch, server) => [launch.args[0], "-p", "hello", "--yolo", ...mcpConfig(server)],
  },
];

describe("the real CLIs against the scripted model", () => {
  it.each(CLIS)("$name runs a command and an MCP tool from the same script", async (cli) => {
    const directory = mkdtempSync(join(tmpdir(), "coffer-model-"));
    const model = await startScriptedModel(
      ({ prompt, toolResults }) =>
        [
          { text: "Let me see.", shell: "echo one two | tr ' ' -" },
          { tool: { name: "mcp__sums__double", input: { n: 21 } } },
        ][toolResults.length] ?? `Asked "${prompt}": ${toolResults.join(" ")}`,
    );
    onTestFinished(async () => {
      await model.close();
      rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
    });
    const server = { command: process.execPath, args: [join(directory, "sums.cjs")] };
    writeFileSync(server.args[0], MCP_SERVER);
    const launch = cli.prepare(model.url, directory);

    const running = promisify(execFile)(launch.command, cli.arguments(launch, server), {
      cwd: directory,
      env: { PATH: process.env.PATH, ...launch.env },
    });
    running.child.stdin.end();

    expect((await running).stdout).toMatch(/Asked "hello": .*one-two.*doubled to 42/s);
    expect(model.requests[0].messages).toEqual([{ role: "user", text: "hello" }]);
    expect(model.requests[0].apiKey).toBe("dummy-key");
  });

  it("never falls back to a CLI on the PATH", () => {
    const directory = mkdtempSync(join(tmpdir(), "coffer-model-"));
    onTestFinished(() => rmSync(directory, { recursive: true }));
    expect(() => scriptedCodex("http://127.0.0.1", directory, { from: directory })).toThrow(
      /@openai\/codex is not installed/,
    );
  });
});

it("counts the tokens of an Anthropic request without consulting the script", async () => {
  const model = await startScriptedModel();
  onTestFinished(() => model.close());
  const body = JSON.stringify({ model: "any", messages: [{ role: "user", content: "word ".repeat(800) }] });
  const response = await fetch(`${model.url}/v1/messages/count_tokens?beta=true`, { method: "POST", body });
  expect((await response.json()).input_tokens).toBeCloseTo(1000, -2);
  expect(model.requests).toEqual([]);
});
