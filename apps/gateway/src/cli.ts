#!/usr/bin/env node
import { setDefaultAutoSelectFamilyAttemptTimeout } from "node:net";
import { limitHeapGrowth } from "./heap.ts";

if (process.argv[2] === "start") limitHeapGrowth();
const [{ program }, { reportFailure }] = await Promise.all([
  import("./program.ts"),
  import("./terminal/failure.ts"),
]);

// For the database's driver and for plugins: Node's own quarter of a second for each of a host's addresses is
// less than one round trip on a slow link. `@coffer/http` uses the same figure, but is too heavy to import here.
setDefaultAutoSelectFamilyAttemptTimeout(2500);

const streams = [process.stdout, process.stderr];

// A command hears of a failed write from the write itself, and a gateway outlives its log's reader.
for (const stream of streams) stream.on("error", () => {});

// Nothing is known to be sound after this, and the next start recovers as from any crash.
process.on("uncaughtException", (error) => {
  reportFailure(error);
  process.exit();
});

await program.parseAsync().catch(reportFailure);

// A plugin may have left a timer or a socket open.
await Promise.all(streams.map((stream) => new Promise((done) => stream.write("", done))));
process.exit();
