import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { errorMessage } from "@coffer/agent-registry";
import { Command, InvalidArgumentError } from "commander";
import { findMeasures, GROUPS } from "./catalogue.ts";
import { CONTENDERS, type ContenderName } from "./contenders/contender.ts";
import { drawChart } from "./report/chart.ts";
import type { Report } from "./report/report.ts";
import { formatConditions, formatSection } from "./report/table.ts";
import { GATEWAY_CLI, RESULTS } from "./rig/paths.ts";
import { runBenchmark } from "./run.ts";

interface Flags {
  readonly only?: ContenderName[];
  readonly openclaw?: boolean;
  readonly repeats?: number;
  readonly scale: number;
  readonly nodeFlag?: string[];
  readonly gateway: string;
  readonly out: string;
}

const NAMES = Object.keys(CONTENDERS) as ContenderName[];

const measureList = Object.entries(GROUPS).flatMap(([group, measures]) => [
  `\nMeasures in the group "${group}":`,
  ...measures.map(({ name, title }) => `  ${name.padEnd(20)}${title}`),
]);

await new Command("pnpm bench")
  .description("Measures the built gateway beside its peers, or at large sizes.")
  .argument("[measures...]", "measures or groups", ["peers"])
  .option("--only <contenders>", `some of these, with commas between: ${NAMES.join(", ")}`, contenderList)
  .option("--openclaw", "add OpenClaw, a 650 MB install, to restart and crash")
  .option("--repeats <n>", "rounds of each measure (default: 3 where peers are timed, else 1)", wholeNumber)
  .option("--scale <share>", "shrink every size, to try a measure out", share, 1)
  .option("--node-flag <flag>", "give Node a flag for the gateway, such as --cpu-prof; repeatable", collect)
  .option("--gateway <cli.js>", "measure another build", GATEWAY_CLI)
  .option("--out <directory>", "where the results and profiles go", RESULTS)
  .addHelpText("after", measureList.join("\n"))
  .action(bench)
  .parseAsync()
  .catch((error) => {
    console.error(errorMessage(error));
    process.exit(1);
  });

async function bench(names: string[], flags: Flags): Promise<never> {
  const gateway = resolve(flags.gateway);
  if (!existsSync(gateway)) throw new Error(`There is no gateway at ${gateway}. Run: pnpm build`);
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort(new Error("Stopped.")));
  const chosen = flags.only ?? NAMES.filter((name) => name !== "openclaw");
  const outDirectory = resolve(flags.out);
  mkdirSync(outDirectory, { recursive: true });

  const report = await runBenchmark({
    measures: findMeasures(names),
    contenders: flags.openclaw ? [...chosen, "openclaw"] : chosen,
    repeats: flags.repeats,
    settings: { scale: flags.scale, gateway, nodeFlags: flags.nodeFlag ?? [], outDirectory },
    signal: stop.signal,
    log: (line) => console.error(line),
    onSection: (section) => console.log(`\n${formatSection(section)}`),
  });
  console.log(formatConditions(report));
  save(report, join(outDirectory, names.join("+")));
  // A missed goal is a result. Only work that was not done is a failure.
  process.exit(report.sections.some(({ failures }) => failures.length > 0) ? 1 : 0);
}

function save(report: Report, stem: string): void {
  const files = { json: `${JSON.stringify(report, null, 2)}\n`, svg: drawChart(report) };
  for (const [extension, content] of Object.entries(files)) {
    const file = `${stem}.${extension}`;
    rmSync(file, { force: true });
    if (content === undefined) continue;
    writeFileSync(file, content);
    console.log(`Wrote ${file}`);
  }
}

function contenderList(text: string): ContenderName[] {
  return text.split(",").map((word) => {
    const name = NAMES.find((known) => known === word.trim().toLowerCase());
    if (!name) throw new InvalidArgumentError(`Choose from: ${NAMES.join(", ")}.`);
    return name;
  });
}

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1.");
  return Number(text);
}

function share(text: string): number {
  const value = Number(text);
  if (!(value > 0 && value <= 1)) throw new InvalidArgumentError("Give a number above 0 and up to 1.");
  return value;
}

function collect(flag: string, earlier: string[] = []): string[] {
  return [...earlier, flag];
}
