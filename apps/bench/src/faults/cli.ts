import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { errorMessage } from "@coffer/agent-registry";
import { Command, Option } from "commander";
import { z } from "zod";
import { RESULTS } from "../rig/paths.ts";
import { WAYS } from "./channels.ts";
import { runFaults } from "./fault-run.ts";
import { runFlood } from "./flood.ts";
import { describeFaults, describeFlood, describeUnattended } from "./report.ts";
import { DATABASES, type Database } from "./scene.ts";
import { runUnattended } from "./unattended.ts";

const count = (flag: string) =>
  z.coerce
    .number({ error: `${flag} takes a whole number from 1.` })
    .int()
    .min(1);
const flagsShape = z.object({
  rounds: count("--rounds"),
  flood: count("--flood").optional(),
  seed: z.string(),
  database: z.enum(DATABASES).optional(),
  channels: z.array(z.string()).optional(),
  only: z
    .string()
    .transform((text) => new RegExp(text))
    .optional(),
  gateway: z.string().optional(),
  unattended: z.boolean().optional(),
});

const stop = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort());

await new Command("npm run faults --")
  .description("Puts the built gateway through crashes and outages, and checks that nothing was lost.")
  .option("--rounds <n>", "rounds, each of three mishaps", "100")
  .option("--seed <text>", "fixes the messages and the mishaps", "1")
  .addOption(new Option("--database <kind>", "only this one (default: both)").choices(DATABASES))
  .addOption(new Option("--channels <name...>", "only these (default: all)").choices(Object.keys(WAYS)))
  .addOption(
    new Option("--unattended", "schedules and triggers on two instances, with one mishap a round").conflicts([
      "flood",
      "database",
      "channels",
    ]),
  )
  .option("--only <pattern>", "only the mishaps whose names match")
  .option("--gateway <cli.js>", "another build, such as an earlier release")
  .addOption(
    new Option("--flood <n>", "in place of the rounds, messages from this many strangers").conflicts(
      "rounds",
    ),
  )
  .action(async (given) => {
    const { data: flags, error } = flagsShape.safeParse(given);
    if (error) throw new Error(error.issues[0]?.message);
    if (flags.unattended) return tryOn("server", flags);
    for (const database of flags.database ? [flags.database] : DATABASES) await tryOn(database, flags);
  })
  .parseAsync()
  .catch((error) => {
    console.error(stop.signal.aborted ? "Stopped." : errorMessage(error));
    process.exitCode = 1;
  });

async function tryOn(database: Database, flags: z.infer<typeof flagsShape>): Promise<void> {
  const { rounds, seed, flood } = flags;
  const { signal } = stop;
  if (flood) {
    const report = await runFlood({ ...flags, database, messages: flood, signal });
    return conclude(
      `flood-${database}`,
      `A flood, on the ${database} database`,
      describeFlood(report),
      report,
    );
  }
  const onRound = (round: number, mishaps: readonly string[]): void =>
    console.error(`${database} ${round}/${rounds}: ${mishaps.join("; ")}`);
  if (flags.unattended) {
    const report = await runUnattended({ ...flags, signal, onRound });
    const title = `${rounds} rounds with seed ${seed}, on two instances`;
    return conclude("unattended", title, describeUnattended(report), report);
  }
  const report = await runFaults({ ...flags, database, signal, onRound });
  const title = `${rounds} rounds with seed ${seed}, on the ${database} database`;
  conclude(`faults-${database}`, title, describeFaults(report), report);
}

function conclude(name: string, title: string, figures: string, report: { problems: string[] }): void {
  const file = join(RESULTS, `${name}.json`);
  mkdirSync(RESULTS, { recursive: true });
  writeFileSync(file, JSON.stringify(report, null, 1));
  const verdict = report.problems.map((problem) => `BROKEN  ${problem}`).join("\n") || "Every promise held.";
  console.log(`\n${title}\n\n${figures}\n\n${verdict}\nThe evidence is in ${file}\n`);
  if (report.problems.length > 0) process.exitCode = 1;
}
