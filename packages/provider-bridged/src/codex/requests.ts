import {
  argumentsDetail,
  commandApproval,
  diffLines,
  everyCall,
  inDirectory,
} from "../conversation/approvals.ts";
import type { Approval, Asker } from "../conversation/asker.ts";
import { askEach } from "../conversation/questions.ts";
import { joinWords, type Words } from "../conversation/words.ts";
import { unsupported } from "../process/requests.ts";
import type { OpenThread } from "./open-thread.ts";
import { RULE_REASON } from "./operator-rules.ts";
import * as protocol from "./protocol.ts";
import { mcpToolName } from "./tools.ts";

/** The system's shells that run Coffer's hook first. */
const HOOKED_SHELL = /^(\/usr)?\/bin\/(bash|zsh) -c /;

/** What answering needs to know of a thread. */
interface Asking {
  readonly owner: Asker;
  readonly workspace: string;
  readonly thread: OpenThread;
  /** An edit's request names only its item, which came earlier. */
  changesOf(itemId: string): readonly protocol.Change[] | undefined;
}

/** Puts one of Codex's requests to the owner, and returns the result. */
export async function answerRequest(
  method: string,
  params: unknown,
  { owner, workspace, thread, changesOf }: Asking,
  withdrawn: AbortSignal,
): Promise<object> {
  const approve = (request: Approval, reason?: string | null) =>
    owner.approve({ ...request, ...(reason && { reason: translated(reason) }) }, withdrawn);
  // "decline" lets the turn go on, where "cancel" would end it.
  const decision = (approved: boolean) => (approved ? "accept" : "decline");

  switch (method) {
    case "item/commandExecution/requestApproval": {
      const request = protocol.commandApproval.parse(params);
      if (keptInside(request, thread)) return { decision: "accept" };
      return { decision: decision(await approve(shellApproval(request, workspace), request.reason)) };
    }
    case "item/fileChange/requestApproval": {
      const { itemId, reason, grantRoot } = protocol.changeApproval.parse(params);
      const changes = changesOf(itemId)?.map(changeDetail);
      // What cannot be shown cannot be approved.
      if (!changes) return { decision: "decline" };
      const grant = {
        en: `# and any later write under ${grantRoot}`,
        zh: `# 以及之后在 ${grantRoot} 下的所有写入`,
      };
      const detail = joinWords(grantRoot ? [grant, ...changes] : changes, "\n\n");
      return { decision: decision(await approve({ tool: "Edit", detail, unconfined: true }, reason)) };
    }
    case "item/permissions/requestApproval": {
      const { permissions, reason } = protocol.permissionsApproval.parse(params);
      const detail = joinWords(
        [{ en: "For the rest of this turn:", zh: "在本轮剩余的时间内：" }, argumentsDetail(permissions)],
        "\n",
      );
      return {
        scope: "turn",
        permissions: (await approve({ tool: "Permissions", detail }, reason)) ? permissions : {},
      };
    }
    case "mcpServer/elicitation/request": {
      const { serverName, _meta: call } = protocol.elicitation.parse(params);
      // Any other is a form that an MCP server wants filled in.
      if (call?.codex_approval_kind !== "mcp_tool_call" || !call.tool_name) return { action: "decline" };
      const tool = mcpToolName(serverName, call.tool_name);
      const approved = await approve({
        tool,
        detail: argumentsDetail(call.tool_params),
        allowance: everyCall(tool),
      });
      return { action: decision(approved), content: approved ? {} : null };
    }
    case "item/tool/requestUserInput": {
      // An answer in the chat is stored and shown, so a secret is not asked for.
      const questions = protocol.userInput
        .parse(params)
        .questions.flatMap(({ id, question, options, isSecret }) =>
          isSecret ? [] : { id, text: question, options: options ?? [] },
        );
      const answered = await askEach(owner, questions, withdrawn);
      return {
        answers: Object.fromEntries(
          answered.map(({ question, answer }) => [question.id, { answers: [answer] }]),
        ),
      };
    }
    default:
      throw unsupported(method);
  }
}

/**
 * Codex also asks about commands that need not leave the sandbox, such as `rm -rf` or one that an allow rule
 * covers, in words that do not tell whether they would. These are granted for inside the sandbox only.
 */
function keptInside(request: protocol.CommandApproval, { confinement, config }: OpenThread): boolean {
  const { kind, itemId, command, reason, networkApprovalContext, additionalPermissions } = request;
  if (!confinement || kind !== "command" || networkApprovalContext || additionalPermissions) return false;
  if (reason && !reason.endsWith(RULE_REASON)) return false;
  // The operator's filter could remove the variable that names the hook.
  const { include_only, filters } = config.shell_environment_policy ?? {};
  if (include_only?.length || filters) return false;
  return (
    HOOKED_SHELL.test(command ?? "") &&
    /^[\w-]+$/.test(itemId) &&
    confinement.keepInside(itemId, command ?? "")
  );
}

function shellApproval(request: protocol.CommandApproval, workspace: string): Approval {
  const { kind, command, cwd, networkApprovalContext: network, additionalPermissions: extra } = request;
  const { detail, allowance } = commandApproval(command ?? "", [
    kind === "writeStdin" && {
      en: "input for a command that is already running",
      zh: "向正在运行的命令输入内容",
    },
    Boolean(cwd) && cwd !== workspace && inDirectory(cwd ?? ""),
    Boolean(network) && {
      en: `with network access to ${network?.host}`,
      zh: `可通过网络访问 ${network?.host}`,
    },
    Boolean(extra) && {
      en: `with these permissions: ${JSON.stringify(extra)}`,
      zh: `带有以下权限：${JSON.stringify(extra)}`,
    },
  ]);
  return {
    tool: "Shell",
    detail,
    unconfined: !network && !extra,
    ...(kind === "command" && command && { allowance }),
  };
}

/** Codex's reasons are its own words, except the one that Coffer's rules give it. */
function translated(reason: string): Words {
  return {
    en: reason,
    zh: reason.endsWith(RULE_REASON) ? "你的 Codex 设置中有一条允许规则涵盖了这条命令。" : reason,
  };
}

function changeDetail({ path, kind, diff }: protocol.Change): Words {
  const noted = (note: Words, lines: string) => joinWords([path, note, `\n${lines}`], "");
  if (kind.type === "add")
    return noted({ en: " (the whole file)", zh: "（整个文件）" }, diffLines("+", diff));
  if (kind.type === "delete") return noted({ en: " (deleted)", zh: "（删除）" }, diffLines("-", diff));
  const target = kind.move_path;
  return noted(target ? { en: ` (moved to ${target})`, zh: `（移动到 ${target}）` } : "", diff.trimEnd());
}
