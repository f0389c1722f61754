import { createReadStream, rmSync } from "node:fs";
import { type FileHandle, open, rename, stat, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { WEB_CHAT_CHANNEL } from "@coffer/admin-api/client";
import { CofferError, errorMessage, isCofferError } from "@coffer/agent-registry";
import { PRIVATE_FILE } from "../home/home.ts";
import { count, type Reporting, report, write } from "../terminal/output.ts";
import { size, withProgress } from "../terminal/progress.ts";
import { withClient } from "../wiring/connect.ts";

const TAIL_BYTES = 4096;

export async function backup(file: string, options: Reporting): Promise<void> {
  if (file === "-") {
    // A backup holds chats' text as it came, which a terminal could obey.
    if (process.stdout.isTTY)
      throw new CofferError(
        "FILE_UNWRITABLE",
        "A backup is not for a terminal. Pipe it, or give a file's name.",
      );
    return withClient(
      async (client) => {
        for await (const chunk of await client.backup()) await write(chunk);
      },
      { anyRelease: true },
    );
  }
  const path = resolve(file);
  if ((await stat(path).catch(() => undefined))?.isFile() === false) {
    throw new CofferError(
      "FILE_UNWRITABLE",
      `${path} is not a file. Give a file's name, or "-" for standard output.`,
    );
  }
  // An earlier backup is replaced only by a whole one.
  const draft = `${path}.${process.pid}.partial`;
  process.once("exit", () => rmSync(draft, { force: true }));
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
  await withClient(
    async (client) => {
      const chunks = withProgress("Backing up:", await client.backup());
      try {
        await writeFile(draft, chunks, { mode: PRIVATE_FILE, flag: "wx", flush: true });
        if (!(await holdsHistory(draft)) && (await holdsHistory(path))) {
          throw new CofferError(
            "FILE_UNWRITABLE",
            `This database has never been used, and ${path} is a backup of one that has, so it is kept. Check COFFER_HOME and COFFER_DATABASE_URL, or give another file's name.`,
          );
        }
        await rename(draft, path);
      } catch (error) {
        if (isCofferError(error)) throw error;
        throw new CofferError(
          "FILE_UNWRITABLE",
          `Cannot write ${path} (${reason(error)}). Choose another place.`,
        );
      }
    },
    { anyRelease: true },
  );
  const bytes = (await stat(path)).size;
  await report(options, { file: path, bytes }, () => [`Backed up to ${path} (${size(bytes)}).`]);
}

export async function restore(
  file: string,
  options: Reporting & { readonly resume?: boolean },
): Promise<void> {
  const handle = file === "-" ? undefined : await openBackup(file);
  const source = withProgress(
    "Restoring:",
    handle?.createReadStream() ?? process.stdin,
    (await handle?.stat())?.size,
  );
  await withClient(async (client) => {
    const result = await client.restore(Readable.toWeb(Readable.from(source)), { resume: options.resume });
    const access = (await client.status()).channels.flatMap(({ name, peers }) =>
      name === WEB_CHAT_CHANNEL
        ? []
        : peers.map((peer) => `  ${name}: ${peer.sender_id ?? "anyone"} in chat ${peer.chat_id}`),
    );
    await report(options, result, () => [
      `Restored ${count(result.rows, "row")}.`,
      result.resumed
        ? "Prompts and replies that were waiting will be run and sent."
        : "Prompts and replies that were waiting are not repeated, and their chats will be told. Pairing codes are void.",
      ...(access.length > 0
        ? ["These have access. Use coffer unpair on any that should not:", ...access]
        : []),
    ]);
  });
}

/** Every use of a database is audited, and the heads of the audit chains are a backup's last rows. */
async function holdsHistory(path: string): Promise<boolean> {
  const size = (await stat(path).catch(() => undefined))?.size;
  if (!size) return false;
  const tail = await text(createReadStream(path, { start: Math.max(size - TAIL_BYTES, 0) }));
  return tail.includes('\n["audit_heads",');
}

async function openBackup(file: string): Promise<FileHandle> {
  try {
    if ((await stat(file)).isDirectory()) throw new Error("it is a directory");
    return await open(file);
  } catch (error) {
    throw new CofferError(
      "FILE_UNREADABLE",
      `Cannot read ${file} (${reason(error)}). Give a file that coffer backup made.`,
    );
  }
}

/** Node words these as `ENOENT: no such file or directory, open '/path'`. */
function reason(error: unknown): string {
  return errorMessage(error).replace(/^E\w+: ([^,]*).*/s, "$1");
}
