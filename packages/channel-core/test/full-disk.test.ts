import { execFile } from "node:child_process";
import { mkdtempSync, rmdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";

const PROGRAM = join(import.meta.dirname, "support", "small-disk.ts");
const DISK_FULL = "The agent did not get data.bin: the gateway's disk is full.";

const withFile = (kib) => ({ text: "read this", attachments: [{ ref: kib, name: "data.bin" }] });

let turns = [];

// Bubblewrap mounts a real file system of 512 KiB, and needs no root for it.
beforeAll(async () => {
  const workspace = mkdtempSync(join(tmpdir(), "coffer-disk-"));
  const messages = [withFile(900), withFile(500), { text: "write 400" }, withFile(8)];
  const sandbox = ["--die-with-parent", "--dev-bind", "/", "/", "--size", "524288", "--tmpfs", workspace];
  const node = [
    process.execPath,
    "--conditions=@coffer/source",
    PROGRAM,
    workspace,
    JSON.stringify(messages),
  ];
  const { stdout } = await promisify(execFile)("bwrap", [...sandbox, ...node]).finally(() =>
    rmdirSync(workspace),
  );
  turns = JSON.parse(stdout);
});

test.each([
  ["does not fit", 0],
  ["would take the last of the room", 1],
])("a file that %s gets a true notice and leaves nothing behind", (_, turn) => {
  expect(turns[turn]).toEqual({ said: [DISK_FULL, "0 attached"], left: [] });
});

test("an agent's file is sent even with no room for its copy", () => {
  expect(turns[2]).toEqual({ said: ["<file of 400 KiB>"], left: [] });
});

test("a small file is still taken afterwards", () => {
  expect(turns[3].said).toEqual(["1 attached"]);
});
