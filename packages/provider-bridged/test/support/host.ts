// Stands in for a gateway: runs one turn and stays alive, until a test kills it.
import { claudeCode, codex } from "../../src/index.ts";

const { type, options, prompt, workspace } = JSON.parse(process.argv[2] ?? "");
const provider = (type === "codex" ? codex : claudeCode)({ permissions: "allow", ...options });
const turn = provider.run({
  conversation: { id: "1", resume: null, history: async () => [], takeTurn() {} },
  owner: { approve: async () => false, ask: async () => undefined },
  signal: new AbortController().signal,
  attachments: [],
  model: undefined,
  instructions: "Be brief.",
  prompt,
  workspace,
});
for await (const event of turn) console.log(event.type);
