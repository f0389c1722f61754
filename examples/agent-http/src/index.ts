import { type AgentProvider, defineAgentPlugin } from "@coffer/agent-registry";
import { z } from "zod";

const options = z.strictObject({ url: z.url(), token: z.string() });
const answer = z.object({ reply: z.string() });

/** Posts each prompt to a service, which answers with `{ "reply": "…" }`. */
export function httpAgent({ url, token }: z.infer<typeof options>): AgentProvider {
  return {
    async *run({ prompt, model, conversation, signal }) {
      const response = await fetch(url, {
        method: "POST",
        headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
        body: JSON.stringify({ prompt, model, history: await conversation.history(20) }),
        signal,
      });
      if (!response.ok) throw new Error(`The service answered ${response.status}: ${await response.text()}`);
      yield { type: "text", text: answer.parse(await response.json()).reply };
    },
  };
}

export default defineAgentPlugin({
  type: "http",
  contract: 1,
  options,
  secrets: ["token"],
  create: httpAgent,
});
