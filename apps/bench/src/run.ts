import { errorMessage } from "@coffer/agent-registry";
import { startTestPostgres } from "@coffer/testkit/postgres";
import { canConfine, runConfined } from "./confine.ts";
import type { ContenderName } from "./contenders/contender.ts";
import { installPeers } from "./contenders/install.ts";
import type { Column, Measure } from "./measure.ts";
import { describeMachine } from "./report/machine.ts";
import { type Outcome, type Report, type Section, summarise } from "./report/report.ts";
import { Lab, type LabSettings } from "./rig/lab.ts";
import { repeat } from "./rig/statistics.ts";

export interface RunOptions {
  readonly settings: LabSettings;
  readonly measures: readonly Measure[];
  readonly contenders: readonly ContenderName[];
  /** Each measure's own number unless set. */
  readonly repeats?: number;
  /** Ends what is running, and the run with it. */
  readonly signal?: AbortSignal;
  log(line: string): void;
  /** Called as each measure is finished. */
  onSection?(section: Section): void;
}

/** Runs every trial. One that fails is reported in its section, and the others go on. */
export async function runBenchmark(options: RunOptions): Promise<Report> {
  const { contenders, settings, signal, log } = options;
  const measures = options.measures
    .map((measure) => ({
      ...measure,
      columns: measure.columns.filter(({ contender }) => contenders.includes(contender)),
    }))
    .filter(({ columns }) => columns.length > 0);
  if (measures.length === 0) throw new Error("None of these contenders takes part in these measures.");

  const taking = measures.flatMap(({ columns }) => columns.map(({ contender }) => contender));
  const peers = installPeers(taking, log);
  const confined = taking.includes("openclaw") && canConfine();
  if (taking.includes("openclaw") && !confined) {
    log("No network namespace can be made here, so only its own settings keep OpenClaw off the network.");
  }
  const postgres = await startTestPostgres();

  async function runTrial(measure: Measure, column: Column, round: number): Promise<Outcome> {
    signal?.throwIfAborted();
    const name = `${measure.name} ${column.heading} ${round + 1}`.toLowerCase().replace(/\W+/g, "-");
    const lab = new Lab(name, settings, () => postgres.createDatabase());
    log(`${measure.name}, round ${round + 1}: ${column.heading}`);
    const isolated = confined && column.contender === "openclaw";
    try {
      const trial = isolated ? runConfined(lab, measure.name, column.contender) : column.trial(lab);
      return { column, figures: await unlessAborted(trial, signal) };
    } catch (error) {
      return { column, figures: [], failure: errorMessage(error) };
    } finally {
      await lab.close();
    }
  }

  /** Each round starts with another column, so that none always follows the same one. */
  function runRound(measure: Measure, round: number): Promise<Outcome[]> {
    const { columns, together } = measure;
    const run = (index: number): Promise<Outcome> =>
      runTrial(measure, columns[(index + round) % columns.length] as Column, round);
    return together ? Promise.all(columns.map((_, index) => run(index))) : repeat(columns.length, run);
  }

  try {
    const machine = await describeMachine(postgres.url);
    const sections: Section[] = [];
    for (const measure of measures) {
      const began = performance.now();
      const rounds = await repeat(options.repeats ?? measure.repeats, (round) => runRound(measure, round));
      signal?.throwIfAborted();
      const section = summarise(measure, rounds, (performance.now() - began) / 1000);
      sections.push(section);
      options.onSection?.(section);
    }
    const { scale, nodeFlags } = settings;
    return { at: new Date().toISOString(), machine, peers, scale, nodeFlags, sections };
  } finally {
    await postgres.close();
  }
}

function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
