import { Screen } from "./screen.ts";
import { setStage } from "./stage.ts";
import { giveTour } from "./tour.ts";

const stop = new AbortController();
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort());
// The reader has gone, as in `npm run demo | head`.
process.stdout.on("error", () => stop.abort());

const screen = new Screen(process.stdout, stop.signal);
const stage = await setStage(stop.signal);
const failure = await giveTour(stage, screen).catch((error: Error) => error);
await stage.close();

if (stop.signal.aborted) {
  console.error("\nStopped. All that the demo made is removed.");
  process.exitCode = 130;
} else if (failure) {
  console.error(`\nThe demo failed. ${failure.message}\n\nThe gateway's log:\n${stage.gateway.output()}`);
  process.exitCode = 1;
} else {
  screen.title(`That took ${Math.round(process.uptime())} s, and all that it made is removed.`);
  screen.paragraph("To run Coffer yourself: npm start. To connect a chat app: docs/operating.md.");
  screen.blank();
}
