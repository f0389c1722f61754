import type {
  PermissionOption,
  RequestPermissionRequest,
  RequestPermissionResponse,
} from "@agentclientprotocol/sdk";
import type { Asker } from "../conversation/asker.ts";
import { askEach, questionList } from "../conversation/questions.ts";
import type { AcpOffer } from "../host-tools/for-acp.ts";
import { approvalOf, toolName } from "./tool-call.ts";

/** What a sandbox holds in. Other tools, such as an MCP server's, act through someone else's rights. */
const CONFINED_KINDS = new Set<unknown>(["execute", "read", "search", "edit", "delete", "move"]);

/** Options are chosen by kind, never by position: the first is often "always allow". */
export async function decide(
  { toolCall, options }: RequestPermissionRequest,
  owner: Asker,
  withdrawn: AbortSignal,
  sandboxed: boolean,
  offer: AcpOffer,
): Promise<RequestPermissionResponse & { answers?: Record<string, string> }> {
  const ofKind = (wanted: PermissionOption["kind"]) => options.find(({ kind }) => kind === wanted);
  const choose = (option: PermissionOption | undefined): RequestPermissionResponse => ({
    outcome:
      option && !withdrawn.aborted
        ? { outcome: "selected", optionId: option.optionId }
        : { outcome: "cancelled" },
  });
  const allow = ofKind("allow_once") ?? ofKind("allow_always");
  const reject = ofKind("reject_once");
  if (!allow) return choose(reject);
  if (await offer.permits(toolName(toolCall), toolCall)) return choose(allow);

  // Qwen Code puts its questions in a request for permission, and takes the answers with the outcome.
  const questions = questionList.safeParse(toolCall._meta?.qwenQuestions).data;
  if (questions) {
    const answered = await askEach(owner, questions, withdrawn);
    if (answered.length < questions.length) return choose(reject);
    return {
      ...choose(allow),
      answers: Object.fromEntries(answered.map(({ answer }, index) => [index, answer])),
    };
  }

  const isConfined = sandboxed && CONFINED_KINDS.has(toolCall.kind) && !toolName(toolCall).startsWith("mcp");
  if (isConfined && allow.kind === "allow_once") return choose(allow);

  const approval = { ...approvalOf(toolCall), ...(!sandboxed && { unconfined: true }) };
  // An allowance for the call alone must not grant this.
  const lasting = allow.kind === "allow_always" && {
    reason: `The agent offers only a lasting approval: ${allow.name}`,
    allowance: undefined,
  };
  return choose((await owner.approve({ ...approval, ...lasting }, withdrawn)) ? allow : reject);
}
