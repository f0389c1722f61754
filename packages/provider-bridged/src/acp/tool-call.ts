import type { Diff, ToolCallUpdate } from "@agentclientprotocol/sdk";
import { allowanceFor, argumentsDetail, commandApproval } from "../conversation/approvals.ts";
import type { Approval } from "../conversation/asker.ts";

/** Never the title, which tends to hold the input. */
export function toolName({ name, kind, _meta }: ToolCallUpdate): string {
  return name ?? (typeof _meta?.toolName === "string" ? _meta.toolName : undefined) ?? kind ?? "tool";
}

export function hasInput({ rawInput }: ToolCallUpdate): boolean {
  return Object.keys(rawInput ?? {}).length > 0;
}

/** Shows all that the call would run or change. */
export function approvalOf(call: ToolCallUpdate): Approval {
  const tool = toolName(call);
  const diffs = call.content?.filter((content) => content.type === "diff") ?? [];
  if (diffs.length > 0 && call.kind !== "execute") {
    const paths = diffs.map(({ path }) => path);
    const covers = {
      en: `any change to ${paths.join(", ")} with ${tool}`,
      zh: `用 ${tool} 对 ${paths.join("、")} 做的任何修改`,
    };
    const allowance = allowanceFor("edit", JSON.stringify([tool, paths]), covers);
    return { tool, detail: diffs.map(showDiff).join("\n\n"), allowance };
  }
  if (!hasInput(call)) {
    const texts = call.content?.flatMap((part) =>
      part.type === "content" && part.content.type === "text" ? part.content.text : [],
    );
    const paths = call.locations?.map(({ path }) => path);
    return { tool, detail: [call.title ?? tool, ...(paths ?? []), ...(texts ?? [])].join("\n") };
  }
  const { command, description, ...rest } = Object(call.rawInput);
  if (call.kind !== "execute" || typeof command !== "string") {
    const detail = `${call.title ?? tool}\n${argumentsDetail(call.rawInput)}`;
    return {
      tool,
      detail,
      allowance: allowanceFor("call", JSON.stringify([tool, detail]), {
        en: "exactly this call",
        zh: "与此完全相同的调用",
      }),
    };
  }
  // Any other setting counts even when it is off, as `sandbox: false` does.
  const settings = Object.entries(rest).map(
    ([key, value]) => !(key === "is_background" && !value) && `${key}: ${JSON.stringify(value)}`,
  );
  return {
    tool,
    ...commandApproval(command, settings),
    reason: typeof description === "string" ? description : undefined,
  };
}

/** The protocol gives both versions whole. This shows them from the first changed line to the last. */
function showDiff({ path, oldText, newText }: Diff): string {
  const before = oldText ? oldText.split("\n") : [];
  const after = newText ? newText.split("\n") : [];
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const changed = (lines: string[], sign: string) =>
    lines.slice(head, lines.length - tail).map((line) => sign + line);
  return [path, `@@ line ${head + 1} @@`, ...changed(before, "-"), ...changed(after, "+")].join("\n");
}
