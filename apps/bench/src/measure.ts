import type { ContenderName } from "./contenders/contender.ts";
import type { Lab } from "./rig/lab.ts";

export type Unit = "ms" | "turns/s" | "MB" | "";

/** A bound on Coffer's median: as a share of a peer's where one is named, otherwise on the figure itself. */
export interface Goal {
  readonly beside?: ContenderName;
  readonly bound: "at most" | "at least";
  readonly limit: number;
}

/** One number from one trial. */
export interface Figure {
  readonly label: string;
  readonly value: number;
  readonly unit: Unit;
  readonly goal?: Goal;
}

/** Sets everything up from nothing, measures it, and rejects if the work was not really done. */
export type Trial = (lab: Lab) => Promise<Figure[]>;

/** One table of the report. */
export interface Measure {
  /** Its name on the command line. */
  readonly name: string;
  readonly title: string;
  /** How it is measured, and where the work compared is not equal. */
  readonly note?: string;
  /** Unless the command line says otherwise. */
  readonly repeats: number;
  /** It counts and times nothing, so its trials may wait side by side. */
  readonly together?: boolean;
  /** The table's columns: contenders, or sizes of Coffer's work. */
  readonly columns: readonly Column[];
}

export interface Column {
  readonly heading: string;
  readonly contender: ContenderName;
  readonly trial: Trial;
}

export function figure(label: string, value: number, unit: Unit, goal?: Goal): Figure {
  if (!Number.isFinite(value)) throw new Error(`"${label}" could not be measured.`);
  return { label, value, unit, goal };
}
