import { stripVTControlCharacters } from "node:util";
import {
  argumentsDetail,
  commandApproval,
  diffLines,
  everyCall,
  inDirectory,
} from "../conversation/approvals.ts";
import type { Approval, Asker } from "../conversation/asker.ts";
import { askEach, questionList } from "../conversation/questions.ts";
import { joinWords } from "../conversation/words.ts";
import { hostApproval } from "../sandbox/hosts.ts";
import * as protocol from "./protocol.ts";

type Input = protocol.ToolRequest["input"];

const WHOLE_FILE = { en: " (the whole file)", zh: "（整个文件）" };
const EVERY_OCCURRENCE = { en: " (every occurrence)", zh: "（所有出现之处）" };

/** How a call would run. `cwd` is left out for the workspace. */
interface Circumstances {
  readonly unconfined: boolean;
  readonly cwd: string | undefined;
}

/** Puts one of Claude Code's requests to the owner, and returns the response. */
export async function askOwner(
  call: protocol.ToolRequest,
  circumstances: Circumstances,
  owner: Asker,
  withdrawn: AbortSignal,
): Promise<object> {
  if (call.tool_name === "AskUserQuestion") return answerQuestions(call.input, owner, withdrawn);
  if (await owner.approve(approvalFor(call, circumstances), withdrawn))
    return { behavior: "allow", updatedInput: call.input };
  return { behavior: "deny", message: "The user did not allow this. Do not try to get around that." };
}

async function answerQuestions(input: Input, owner: Asker, withdrawn: AbortSignal): Promise<object> {
  const answered = await askEach(owner, questionList.parse(input.questions), withdrawn);
  if (answered.length === 0) return { behavior: "deny", message: "The user did not answer." };
  const answers = Object.fromEntries(answered.map(({ question, answer }) => [question.text, answer]));
  return { behavior: "allow", updatedInput: { ...input, answers } };
}

function approvalFor(call: protocol.ToolRequest, { unconfined, cwd }: Circumstances): Approval {
  const { tool_name: tool, input } = call;
  if (tool === "SandboxNetworkAccess") {
    const request = hostApproval(String(input.host));
    return {
      ...request,
      reason: joinWords([
        request.reason ?? "",
        {
          en: "Claude Code remembers a yes until its process ends.",
          zh: "一旦允许，Claude Code 会记住，直到其进程结束。",
        },
      ]),
    };
  }
  const { detail, allowance } =
    tool === "Bash"
      ? commandApproval(String(input.command), [cwd && inDirectory(cwd)])
      : describe(tool, input);
  const ownReason = unconfined || call.decision_reason_type === "hook" ? undefined : call.decision_reason;
  const reason = typeof input.description === "string" ? input.description : ownReason;
  // An allowance for a command in the sandbox must not cover the same command outside it.
  const covered = !protocol.mustBeSeen(call) && (tool !== "Bash" || unconfined);
  return {
    tool,
    detail,
    ...(unconfined && { unconfined }),
    ...(reason && { reason: stripVTControlCharacters(reason) }),
    ...(allowance && covered && { allowance }),
  };
}

/** Edits get no allowance: the only ones that it asks about are outside the workspace or change settings. */
function describe(tool: string, input: Input): Pick<Approval, "detail" | "allowance"> {
  const text = (key: string) => String(input[key] ?? "");
  switch (tool) {
    case "Write":
      return {
        detail: joinWords([text("file_path"), WHOLE_FILE, `\n${diffLines("+", text("content"))}`], ""),
      };
    case "Edit": {
      const heading = joinWords([text("file_path"), input.replace_all ? EVERY_OCCURRENCE : ""], "");
      return {
        detail: joinWords(
          [heading, diffLines("-", text("old_string")), diffLines("+", text("new_string"))],
          "\n",
        ),
      };
    }
    case "Read":
      return { detail: text("file_path") };
    case "WebFetch": {
      const url = text("url");
      if (!URL.canParse(url)) return { detail: url };
      const { origin } = new URL(url);
      return {
        detail: url,
        allowance: {
          key: `fetch:${origin}`,
          covers: { en: `fetching any page of ${origin}`, zh: `获取 ${origin} 的任何页面` },
        },
      };
    }
    default: {
      const repeatable = tool === "WebSearch" || tool.startsWith("mcp__");
      return { detail: argumentsDetail(input), ...(repeatable && { allowance: everyCall(tool) }) };
    }
  }
}
