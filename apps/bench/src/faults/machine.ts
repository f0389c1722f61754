// Loaded into the gateway ahead of its own code. It stands in for the machine's wall clock and disk, since
// changing the real ones takes root. The run sets both through the file that FAULTS_MACHINE names.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { HALF_WRITTEN } from "./tasks.ts";

/** The content of that file. */
export interface Machine {
  readonly clockOffsetMs?: number;
  readonly isDiskFull?: boolean;
}

const READ_EVERY_MS = 20;

const read = (): Machine => JSON.parse(fs.readFileSync(String(process.env.FAULTS_MACHINE), "utf8"));
let machine = read();
setInterval(() => {
  machine = read();
}, READ_EVERY_MS).unref();

const trueNow = Date.now;
Date.now = () => trueNow() + (machine.clockOffsetMs ?? 0);
globalThis.Date = new Proxy(Date, {
  construct: (target, given, subclass) =>
    Reflect.construct(target, given.length > 0 ? given : [Date.now()], subclass),
});

const noSpace = (): Error =>
  Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC", errno: -28 });

// As on a real disk, a file can be overwritten but cannot grow. The embedded database writes this way.
fs.writeSync = new Proxy(fs.writeSync, {
  apply(target, self, given) {
    const [descriptor, , , length, position] = given;
    const stats = machine.isDiskFull ? fs.fstatSync(descriptor) : undefined;
    if (stats?.isFile() && !(position + length <= stats.size)) throw noSpace();
    return Reflect.apply(target, self, given);
  },
});

// `statfs` is left alone, as if the last room went just after the gateway had looked.
const { writeFile } = fs.promises;
fs.promises.writeFile = async (path, content, options) => {
  if (!machine.isDiskFull) return writeFile(path, content, options);
  await writeFile(path, HALF_WRITTEN, options);
  throw noSpace();
};
syncBuiltinESMExports();
