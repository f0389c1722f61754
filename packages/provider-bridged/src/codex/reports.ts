import type { Turn } from "../conversation/turn.ts";
import { NAME } from "./app-server.ts";
import * as protocol from "./protocol.ts";
import type { Strand } from "./strand.ts";

// Notifications that become events with no change to a turn's course.

/** The total covers the thread's whole life, and is sent again on resuming and on an interrupt. */
export function countTokens(
  strand: Strand,
  { turnId, tokenUsage }: protocol.TokenUsage,
  isMain: boolean,
): void {
  const { total, last, modelContextWindow: max } = tokenUsage;
  const before = strand.total;
  strand.total = total;
  if (turnId !== strand.turnId) return;
  const growth = (key: keyof protocol.Tokens) => (before ? Math.max(0, total[key] - before[key]) : last[key]);
  strand.turn?.emit({
    type: "usage",
    inputTokens: growth("inputTokens"),
    outputTokens: growth("outputTokens"),
    model: strand.answeredBy ?? strand.model,
  });
  if (isMain && max) strand.turn?.emit({ type: "status", context: { used: last.totalTokens, max } });
}

export function reportQuotas(turn: Turn | undefined, params: unknown): void {
  const { limitId, primary, secondary } = protocol.rateLimits.parse(params).rateLimits;
  // Any other is the separate limit of one model or tool.
  if (limitId && limitId !== "codex") return;
  const quotas = [primary ?? [], secondary ?? []]
    .flat()
    .map(({ usedPercent, windowDurationMins, resetsAt }) => ({
      used: usedPercent / 100,
      ...(windowDurationMins && { windowMs: windowDurationMins * 60_000 }),
      ...(resetsAt && { resetsAt: resetsAt * 1000 }),
    }));
  if (quotas.length > 0) turn?.emit({ type: "status", quotas });
}

/** A prompt that a hook blocks ends as a turn that succeeded and said nothing. */
export function reportHook(turn: Turn | undefined, params: unknown): void {
  const { eventName, status, entries } = protocol.hookRun.parse(params).run;
  const endsTurn = status === "stopped" || (status === "blocked" && eventName === "userPromptSubmit");
  if (!endsTurn) return;
  const reason = entries.map(({ text }) => text).join(" ");
  turn?.notice({
    en: `A hook in ${NAME}'s settings stopped this turn. ${reason}`.trim(),
    zh: `${NAME} 设置中的一个钩子中止了本轮。${reason}`,
  });
}

/** Codex keeps a picture that it draws in its own home, and tells the model that the user has seen it. */
export function reportDrawing(turn: Turn, { result, status }: protocol.Item): void {
  if (typeof result === "string" && result) {
    turn.emit({ type: "file", name: "picture.png", content: Buffer.from(result, "base64") });
  } else if (status === "completed") {
    turn.notice({
      en: `${NAME} drew a picture but did not hand it over, so it cannot be shown here.`,
      zh: `${NAME} 画了一张图片，但没有提供图片内容，因此无法在这里显示。`,
    });
  }
}
