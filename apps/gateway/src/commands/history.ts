import type { Conversation, PageQuery, Turn } from "@coffer/admin-api/client";
import { CofferError } from "@coffer/agent-registry";
import { count, inert, localTime, paint, type Reporting, report } from "../terminal/output.ts";
import { oneLine, table } from "../terminal/table.ts";
import { withClient } from "../wiring/connect.ts";
import { instant, limitOf, nameOf, noteCut } from "./filters.ts";

const PAGE = 1000;

interface HistoryOptions extends Reporting {
  readonly search?: string;
  readonly channel?: string;
  readonly sender?: string;
  readonly since?: string;
  readonly until?: string;
  readonly limit?: number;
}

export async function history(id: string | undefined, options: HistoryOptions): Promise<void> {
  const { search: q, channel, sender, limit } = options;
  const filters = { channel, sender, since: instant(options.since), until: instant(options.until, "end") };
  // The API takes an empty value for none, and would list everything.
  if (q?.trim() === "")
    throw new CofferError("INVALID_REQUEST", "--search is empty. Give the text to look for.");
  if (id !== undefined) {
    if (sender ?? filters.since ?? filters.until) {
      throw new CofferError(
        "INVALID_REQUEST",
        "--sender, --since and --until do not narrow one conversation. Leave them out, or leave out its id.",
      );
    }
    const turns = await withClient((client) =>
      newest(limit ?? 0, (page) => client.transcript(id.trim(), { ...page, q })),
    );
    const none = q ? "No turn matches." : "This conversation has no turn yet.";
    return report(options, turns, () => [turns.map(describe).join("\n\n") || none]);
  }
  if (q !== undefined) {
    const turns = await withClient((client) =>
      newest(limitOf(options), (page) => client.turns({ ...page, ...filters, q })),
    );
    await report(options, turns, () => [turns.map(describeMatch).join("\n\n") || "No turn matches."]);
    return noteCut(turns.length, options);
  }
  const list = await withClient((client) =>
    newest(limitOf(options), (page) => client.conversations({ ...page, ...filters })),
  );
  const none = Object.values(filters).some(Boolean)
    ? "No conversation matches."
    : "There is no conversation yet.";
  await report(options, list, () => [list.length > 0 ? listing(list) : none]);
  noteCut(list.length, options);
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
    ["CONVERSATION", "STARTED", "CHANNEL", "PERSON", "AGENT", "TITLE"],
    conversations.map(({ id, created_at, channel, person, agent_key, title }) => [
      id,
      localTime(created_at),
      channel,
      person ? nameOf(person) : "-",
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
    ...turn.steps.map((step) => paint("dim", describeStep(step))),
    turn.reply && inert(turn.reply).replace(/^(?=.)/gm, "  "),
    paint("dim", oneLine(outcome.filter(Boolean).join(" · "))),
  ]
    .filter(Boolean)
    .join("\n");
}

function describeStep({ type, name, detail, outcome, by }: Turn["steps"][number]): string {
  const result = [outcome ?? "no outcome", by && `by ${by}`].filter(Boolean).join(" ");
  const line = `${type === "tool" ? "*" : "?"} ${oneLine(name)} (${oneLine(result)})`;
  return detail ? `${line}: ${inert(detail).replaceAll("\n", "\n    | ")}` : line;
}

function describeMatch(turn: Turn): string {
  const place = [`conversation ${turn.conversation_id}`, turn.channel, turn.person && nameOf(turn.person)];
  return `${paint("dim", oneLine(place.filter(Boolean).join(" · ")))}\n${describe(turn)}`;
}
