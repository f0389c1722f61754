// A stdio MCP server with one tool, which appends its text to the file named on the command line.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "notes", version: "1" },
  }),
  "tools/list": () => ({
    tools: [{ name: "note", inputSchema: { type: "object", properties: { text: { type: "string" } } } }],
  }),
  "tools/call": (params) => {
    appendFileSync(process.argv[2], params.arguments.text);
    return { content: [{ type: "text", text: "Noted down." }] };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const answer = methods[method]
    ? { result: methods[method](params) }
    : { error: { code: -32601, message: "Method not found" } };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
