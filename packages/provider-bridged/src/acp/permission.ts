import type {
  PermissionOption,
  RequestPermissionRequest,
  RequestPermissionResponse,
  ToolCallUpdate,
} from "@agentclientprotocol/sdk";
import type { Asker } from "../conversation/asker.ts";
import { askEach, questionList } from "../conversation/questions.ts";
import type { AcpOffer } from "../host-tools/for-acp.ts";
import { approvalOf, toolName } from "./tool-call.ts";

/** What a sandbox holds in. Other tools, such as an MCP server's, act through someone else's rights. */
const CONFINED_KINDS = new Set<unknown>(["execute", "read", "search", "edit", "delete", "move"]);

/** What changes nothing, and so passes unasked in plan mode too. */
const READING_KINDS = new Set<unknown>(["read", "search"]);

/** How a turn stands. */
export interface Standing {
  readonly sandboxed: boolean;
  planning: boolean;
  /** What the owner wants changed in a plan. A refusal cannot carry words, so they are the next prompt. */
  feedback?: string;
}

/** Options are chosen by kind, never by position: the first is often "always allow". */
export async function decide(
  { toolCall, options }: RequestPermissionRequest,
  owner: Asker,
  withdrawn: AbortSignal,
  standing: Standing,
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

  const plan = planIn(toolCall);
  if (plan) {
    const { approved, feedback } = await owner.reviewPlan(plan, withdrawn);
    standing.feedback = approved ? undefined : feedback;
    if (approved) standing.planning = false;
    // A lasting approval would also accept every later edit.
    return choose(approved ? ofKind("allow_once") : reject);
  }

  const { sandboxed, planning } = standing;
  const unasked = planning ? READING_KINDS : CONFINED_KINDS;
  const isConfined = sandboxed && unasked.has(toolCall.kind) && !toolName(toolCall).startsWith("mcp");
  if (isConfined && allow.kind === "allow_once") return choose(allow);

  const approval = { ...approvalOf(toolCall), ...(!sandboxed && { unconfined: true }) };
  // An allowance for the call alone must not grant this.
  const lasting = allow.kind === "allow_always" && {
    reason: {
      en: `The agent offers only a lasting approval: ${allow.name}`,
      zh: `智能体只提供长期有效的批准：${allow.name}`,
    },
    allowance: undefined,
  };
  return choose((await owner.approve({ ...approval, ...lasting }, withdrawn)) ? allow : reject);
}

/** An agent proposes a plan by asking to leave plan mode. */
function planIn({ kind, rawInput, content }: ToolCallUpdate): string | undefined {
  if (kind !== "switch_mode") return undefined;
  const texts = content?.flatMap((part) =>
    part.type === "content" && part.content.type === "text" ? part.content.text : [],
  );
  const { plan } = Object(rawInput);
  return typeof plan === "string" ? plan : texts?.join("\n\n");
}
