import type { Conversation, PageQuery, Turn } from "@coffer/admin-api/client";
import { count, inert, localTime, paint, type Reporting, report } from "../terminal/output.ts";
import { oneLine, table } from "../terminal/table.ts";
import { withClient } from "../wiring/connect.ts";
import { limitOf, noteCut } from "./filters.ts";

const PAGE = 1000;

export async function history(
  id: string | undefined,
  options: Reporting & { channel?: string; limit?: number },
): Promise<void> {
  const { channel, limit } = options;
  if (id === undefined) {
    const list = await withClient((client) =>
      newest(limitOf(options), (page) => client.conversations({ ...page, channel })),
    );
    const none = channel ? "No conversation matches." : "There is no conversation yet.";
    await report(options, list, () => [list.length > 0 ? listing(list) : none]);
    return noteCut(list.length, options);
  }
  const turns = await withClient((client) =>
    newest(limit ?? 0, (page) => client.transcript(id.trim(), page)),
  );
  return report(options, turns, () => [
    turns.map(describe).join("\n\n") || "This conversation has no turn yet.",
  ]);
}

/** The newest `limit` items, or with 0 all of them, oldest first. */
async function newest<Item extends { id: string }>(
  limit: number,
  read: (page: PageQuery) => Promise<Item[]>,
): Promise<Item[]> {
  const pages: Item[][] = [];
  for (let left = limit || Number.POSITIVE_INFINITY; left > 0; left -= PAGE) {
    const page = await read({ limit: Math.min(left, PAGE), before: pages[0]?.[0]?.id });
    pages.unshift(page);
    if (page.length < PAGE) break;
  }
  return pages.flat();
}

function listing(conversations: readonly Conversation[]): string {
  return table(
    ["CONVERSATION", "STARTED", "CHANNEL", "AGENT", "TITLE"],
    conversations.map(({ id, created_at, channel, agent_key, title }) => [
      id,
      localTime(created_at),
      channel,
      agent_key,
      title ?? "-",
    ]),
  );
}

function describe(turn: Turn): string {
  const tokens = (turn.input_tokens ?? 0) + (turn.output_tokens ?? 0);
  const outcome = [turn.state, count(turn.tools, "tool"), tokens > 0 && count(tokens, "token"), turn.cause];
  const prompt = [turn.prompt || `(${turn.kind})`, ...turn.attachments.map((name) => `[file: ${name}]`)];
  const origin = turn.origin !== "chat" && `started by ${turn.origin} ${turn.trigger ?? ""}`.trim();
  // Each line of a message is indented, so that none can pass for a heading.
  return [
    paint(
      "bold",
      oneLine([localTime(turn.created_at), turn.agent_key, turn.model, origin].filter(Boolean).join(" · ")),
    ),
    paint("cyan", inert(prompt.join("\n")).replace(/^/gm, "> ")),
    turn.reply && inert(turn.reply).replace(/^(?=.)/gm, "  "),
    paint("dim", oneLine(outcome.filter(Boolean).join(" · "))),
  ]
    .filter(Boolean)
    .join("\n");
}
