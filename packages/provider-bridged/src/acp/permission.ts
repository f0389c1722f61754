import type {
  PermissionOption,
  RequestPermissionRequest,
  RequestPermissionResponse,
} from "@agentclientprotocol/sdk";
import type { Owner } from "@coffer/agent-registry";
import { z } from "zod";
import { approvalOf } from "./tool-call.ts";

/** Qwen Code puts its questions in a request for permission, and takes the answers with the outcome. */
const questionsSchema = z.array(
  z.object({
    question: z.string(),
    options: z.array(z.object({ label: z.string(), description: z.string().optional() })),
    multiSelect: z.boolean().optional(),
  }),
);

export interface Decider {
  readonly owner: Owner;
  readonly allowAll: boolean;
  /** Aborts when the agent takes the request back, or the turn is over. */
  readonly withdrawn: AbortSignal;
}

/** Options are chosen by kind, never by position: the first is often "always allow". */
export async function decide(
  { toolCall, options }: RequestPermissionRequest,
  { owner, allowAll, withdrawn }: Decider,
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

  const questions = questionsSchema.safeParse(toolCall._meta?.qwenQuestions).data;
  if (questions) {
    const answers: Record<string, string> = {};
    for (const [index, { question, options, multiSelect }] of questions.entries()) {
      const answer = await owner.ask({ text: question, options, multiple: multiSelect }, withdrawn);
      if (answer === undefined) return choose(reject);
      answers[index] = answer;
    }
    return { ...choose(allow), answers };
  }

  if (allowAll) return choose(allow);
  const approval = approvalOf(toolCall);
  const lasting = allow.kind === "allow_always" && {
    reason: `The agent offers only a lasting approval: ${allow.name}`,
  };
  return choose((await owner.approve({ ...approval, ...lasting }, withdrawn)) ? allow : reject);
}
