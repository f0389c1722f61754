import { CONTENDERS, type ContenderName } from "../contenders/contender.ts";
import type { Column, Figure, Goal, Measure, Unit } from "../measure.ts";
import { median } from "../rig/statistics.ts";
import type { Machine } from "./machine.ts";

/** A whole run, as it is written to JSON. */
export interface Report {
  readonly at: string;
  readonly machine: Machine;
  /** The pinned version of each package that the peers ran on. */
  readonly peers: Readonly<Record<string, string>>;
  readonly scale: number;
  readonly nodeFlags: readonly string[];
  readonly sections: readonly Section[];
}

export interface Section {
  readonly name: string;
  readonly title: string;
  readonly note?: string;
  readonly rounds: number;
  readonly seconds: number;
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  readonly failures: readonly { readonly column: string; readonly message: string }[];
}

export interface Row {
  readonly label: string;
  readonly unit: Unit;
  /** By the column's heading. A column with no sound trial has none. */
  readonly cells: Readonly<Record<string, Cell>>;
  readonly verdict?: Verdict;
}

export interface Cell {
  readonly contender: ContenderName;
  readonly median: number;
  readonly min: number;
  readonly max: number;
  readonly samples: readonly number[];
}

/** `actual` is in the goal's terms. It and `met` are left out unless both sides were measured. */
export interface Verdict extends Goal {
  readonly actual?: number;
  readonly met?: boolean;
}

/** What came of one trial. */
export interface Outcome {
  readonly column: Column;
  readonly figures: readonly Figure[];
  readonly failure?: string;
}

export function summarise(measure: Measure, rounds: readonly Outcome[][], seconds: number): Section {
  const { name, title, note, columns } = measure;
  const outcomes = rounds.flat();
  const figuresOf = (column: Column): Figure[] =>
    outcomes.flatMap((outcome) => (outcome.column === column ? outcome.figures : []));

  const all = columns.flatMap(figuresOf);
  const distinct = all.filter(
    (figure, index) => all.findIndex(({ label }) => label === figure.label) === index,
  );
  const rows = distinct.map(({ label, unit, goal }): Row => {
    const cells: Record<string, Cell> = {};
    for (const column of columns) {
      const samples = figuresOf(column).flatMap((figure) => (figure.label === label ? figure.value : []));
      if (samples.length === 0) continue;
      const [min, max] = [Math.min(...samples), Math.max(...samples)];
      cells[column.heading] = { contender: column.contender, median: median(samples), min, max, samples };
    }
    return { label, unit, cells, verdict: goal && judge(goal, cells) };
  });
  const failures = outcomes.flatMap(({ column, failure }) =>
    failure === undefined ? [] : { column: column.heading, message: failure },
  );
  const headings = columns.map(({ heading }) => heading);
  return { name, title, note, rounds: rounds.length, seconds, columns: headings, rows, failures };
}

function judge(goal: Goal, cells: Row["cells"]): Verdict {
  const ours = cells[CONTENDERS.coffer];
  const theirs = goal.beside && cells[CONTENDERS[goal.beside]];
  if (!ours || (goal.beside && !theirs)) return goal;
  // A count that must not be exceeded has to hold in every round, not only in most.
  const actual = theirs ? ours.median / theirs.median : ours.max;
  return { ...goal, actual, met: goal.bound === "at most" ? actual <= goal.limit : actual >= goal.limit };
}
