import { errorMessage } from "@coffer/agent-registry";
import { Command } from "commander";
import { checkAgents, checkChannels } from "./checks.ts";
import { LiveRun } from "./live-run.ts";

const program = new Command("pnpm smoke")
  .description(
    "Tries real chat accounts, agents and models. It asks you to send a few messages, and spends tokens.",
  )
  .argument("<config>", "a config.yaml, of which only channels, agents and models are used")
  .option("--patience <seconds>", "how long each step may take", Number, 300)
  .parse();
const { patience } = program.opts<{ patience: number }>();
if (!(patience > 0)) program.error("--patience must be a number of seconds above 0.");

let run: LiveRun | undefined;
process.once("SIGINT", () => void Promise.resolve(run?.close()).finally(() => process.exit(130)));
try {
  run = new LiveRun(String(program.args[0]), patience * 1000);
  await run.start();
  await checkChannels(run);
  await checkAgents(run);
  console.log(`\n${run.passed} passed, ${run.failed} failed.`);
  process.exitCode = run.failed > 0 ? 1 : 0;
} catch (error) {
  console.error(errorMessage(error));
  process.exitCode = 1;
} finally {
  await run?.close();
}
