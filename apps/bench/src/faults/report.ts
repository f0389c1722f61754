import type { FaultReport } from "./fault-run.ts";
import type { FloodReport } from "./flood.ts";
import type { UnattendedReport } from "./unattended.ts";

type Row = readonly [label: string, value: string | number];

export function describeFaults({ tally, mishaps, auditRecords }: FaultReport): string {
  const outcomes: Row[] = [
    ["Messages from owners", tally.messages],
    ["  turns done", tally.done],
    ["  turns that failed", tally.error],
    ["  turns interrupted", tally.interrupted],
    ["  refused by a full queue", tally.refused],
    ["  dropped by /stop", tally.dropped],
    ["  commands answered", tally.commands],
    ["  taken by a running turn", tally.steered],
    ["Steering words run again after a crash", tally.steeredAgain],
    ["Requests allowed", tally.allowed],
    ["Files delivered", tally.files],
    ["Runs that the agents recorded", tally.runs],
    ["Messages from the bot", tally.botMessages],
    ["  repeats of one that was in flight", tally.repeats],
    ["Audit records", auditRecords],
  ];
  return `${table(Object.entries(mishaps).sort())}\n\n${table(outcomes)}`;
}

export function describeUnattended({ tally, mishaps }: UnattendedReport): string {
  const outcomes: Row[] = [
    ["Times that a schedule was due", tally.dueTimes],
    ["Deliveries to triggers, each sent twice", tally.deliveries],
    ["  turns done", tally.done],
    ["  turns interrupted", tally.interrupted],
  ];
  return `${table(Object.entries(mishaps).sort())}\n\n${table(outcomes)}`;
}

export function describeFlood(report: FloodReport): string {
  const change = (bytes: readonly number[]): string =>
    `${bytes.map((amount) => (amount / 1024 / 1024).toFixed(2)).join(" → ")} MB`;
  return table([
    ["Messages from strangers", report.messages],
    ["Time", `${report.seconds.toFixed(1)} s`],
    ["Live heap", change(report.heapBytes)],
    ["Stored data", change(report.storedBytes)],
    ["Refusals audited", report.refusalsAudited],
    ["Owners' turns meanwhile", report.ownerTurns],
    ...Object.entries(report.slowestAnswerMs).map(
      ([channel, ms]): Row => [`  the slowest by ${channel}`, `${Math.round(ms)} ms`],
    ),
  ]);
}

function table(rows: readonly Row[]): string {
  return rows.map(([label, value]) => label.padEnd(44) + value.toLocaleString("en").padStart(18)).join("\n");
}
