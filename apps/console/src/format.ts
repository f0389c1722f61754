import type { Conversation, HistoryNames, TurnOutline } from "@coffer/admin-api/client";

const compactNumber = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const exact = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

type Someone = { readonly sender_name: string | null; readonly sender_id: string | null } & (
  | { readonly chat_id: string }
  | { readonly key: string }
);

export function nameOf(someone: Someone): string {
  return someone.sender_name ?? someone.sender_id ?? ("key" in someone ? someone.key : someone.chat_id);
}

/** The name of someone whom the audit log knows as, say, `sender:4242`. */
export function actorName(names: HistoryNames | undefined, channel: string, actor: string): string {
  return (
    names?.people.find((person) => person.channel === channel && person.key === actor)?.sender_name ?? actor
  );
}

export function titleOf({ title }: Conversation): string {
  return title ?? "Untitled conversation";
}

/** The facts that there are, on one line. */
export function joined(...facts: readonly (string | false | null | undefined)[]): string {
  return facts.filter(Boolean).join(" · ");
}

export function compact(value: number): string {
  return compactNumber.format(value).replace("K", "k");
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

export function fileSize(bytes: number): string {
  if (bytes < 1000) return counted(bytes, "byte");
  return bytes < 1e6 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function duration(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

/** The time alone for today, with the date otherwise. */
export function moment(iso: string): string {
  const date = new Date(iso);
  return (date.toDateString() === new Date().toDateString() ? clock : dateAndTime).format(date);
}

export function exactMoment(iso: string): string {
  return exact.format(new Date(iso));
}

/** What a turn took, as in `3 tools · 12.4s · 1.2k tokens`. */
export function turnFacts(turn: TurnOutline): string {
  if (!turn.started_at || !turn.ended_at) return "";
  const elapsed = Date.parse(turn.ended_at) - Date.parse(turn.started_at);
  const tokens = (turn.input_tokens ?? 0) + (turn.output_tokens ?? 0);
  return joined(
    counted(turn.tools, "tool"),
    elapsed < 60_000 ? `${(elapsed / 1000).toFixed(1)}s` : duration(elapsed),
    tokens > 0 && `${compact(tokens)} tokens`,
    turn.model,
  );
}
