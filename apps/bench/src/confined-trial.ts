// The process that `runConfined` starts. It prints one trial's figures as JSON.
import { errorMessage } from "@coffer/agent-registry";
import { findMeasures } from "./catalogue.ts";
import { Lab } from "./rig/lab.ts";

const [measure = "", contender = "", settings = ""] = process.argv.slice(2);
const column = findMeasures([measure])[0]?.columns.find((candidate) => candidate.contender === contender);
if (!column) throw new Error(`${contender} takes no part in ${measure}.`);

const noDatabase = (): Promise<never> => Promise.reject(new Error("A confined trial cannot reach Postgres."));
const lab = new Lab(`${measure}-${contender}`, JSON.parse(settings), noDatabase);
try {
  console.log(JSON.stringify(await column.trial(lab)));
} catch (error) {
  console.error(errorMessage(error));
  process.exitCode = 1;
} finally {
  await lab.close();
}
