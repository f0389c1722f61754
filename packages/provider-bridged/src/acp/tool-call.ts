import { createHash } from "node:crypto";
import type { Diff, ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { ApprovalRequest } from "@coffer/agent-registry";

/** Never the title, which tends to hold the input. */
export function toolName({ name, kind, _meta }: ToolCallUpdate): string {
  return name ?? (typeof _meta?.toolName === "string" ? _meta.toolName : undefined) ?? kind ?? "tool";
}

export function hasInput({ rawInput }: ToolCallUpdate): boolean {
  return Object.keys(rawInput ?? {}).length > 0;
}

/** Shows all that the call would run or change. */
export function approvalOf(call: ToolCallUpdate): ApprovalRequest {
  const tool = toolName(call);
  const diffs = call.content?.filter((content) => content.type === "diff") ?? [];
  if (diffs.length > 0 && call.kind !== "execute") {
    const paths = diffs.map(({ path }) => path).join(", ");
    const allowance = { key: keyOf(tool, paths), covers: `any change to ${paths} with ${tool}` };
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
  const isCommand = call.kind === "execute" && typeof command === "string";
  const settings = Object.entries(rest).filter(([, value]) => value !== false && value !== null);
  const detail = isCommand
    ? [command, ...settings.map(([key, value]) => `# ${key}: ${JSON.stringify(value)}`)].join("\n")
    : [call.title ?? tool, JSON.stringify(call.rawInput, null, 2)].join("\n");
  return {
    tool,
    detail,
    reason: isCommand && typeof description === "string" ? description : undefined,
    allowance: { key: keyOf(tool, detail), covers: `exactly this ${isCommand ? "command" : "call"}` },
  };
}

function keyOf(tool: string, subject: string): string {
  return `${tool}:${createHash("sha256").update(subject).digest("hex")}`;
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
