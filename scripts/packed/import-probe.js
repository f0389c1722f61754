// Imports a module, and prints a line for each trace that it leaves in the process.
import { setImmediate } from "node:timers/promises";

async function traces() {
  // The module loader closes its files a moment after an import.
  while (process.getActiveResourcesInfo().some((name) => /Req/.test(name))) await setImmediate();
  return [
    // zod keeps its own settings there, to share them among its copies.
    ...Object.keys(globalThis)
      .filter((name) => !name.startsWith("__zod_"))
      .map((name) => `global ${name}`),
    ...process.eventNames().map((name) => `listener ${String(name)}`),
    ...process.getActiveResourcesInfo().map((name) => `running ${name}`),
  ];
}

// Node opens these on first use, which a library's mere look at them is.
for (const stream of [process.stdout, process.stderr]) stream.write("");
const before = await traces();
await import(process.argv[2]);
for (const trace of await traces()) if (!before.includes(trace)) console.log(trace);
