import fs from "node:fs";
import type { PGlite } from "@electric-sql/pglite";
import { syncPath } from "./data-directory.ts";

/** The part of Emscripten's file system that is reached into. It is why PGlite's version is pinned. */
interface NodeFileSystem {
  realPath(node: unknown): string;
  tryFSOperation(operation: () => void): void;
  stream_ops: { fsync?: (stream: { nfd?: number; node: unknown }) => number };
}

const SETTINGS = [
  "fsync=on",
  "wal_sync_method=fsync",
  "shared_buffers=8MB",
  "min_wal_size=32MB",
  "max_wal_size=64MB",
  // Nothing gathers statistics here, and without them a page would be read by sorting all that matches.
  "enable_bitmapscan=off",
  // Its timer would keep a process alive after closing.
  "log_startup_progress_interval=0",
];

/** Opens a cluster so that a commit is on disk when it returns. As it comes, PGlite never calls fsync. */
export async function openDurable(folder: string): Promise<PGlite> {
  const [{ PGlite }, { NodeFS }] = await Promise.all([
    import("@electric-sql/pglite"),
    import("@electric-sql/pglite/nodefs"),
  ]);

  class DurableFS extends NodeFS {
    override async init(...args: Parameters<InstanceType<typeof NodeFS>["init"]>) {
      const { emscriptenOpts } = await super.init(...args);
      emscriptenOpts.preRun?.push((module) =>
        addFsync((module as unknown as { NODEFS: NodeFileSystem }).NODEFS),
      );
      return { emscriptenOpts };
    }
  }

  const files = new DurableFS(folder);
  const startParams = [
    ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
    ...SETTINGS.flatMap((setting) => ["-c", setting]),
  ];
  let complaint: string | undefined;
  const onStderr = (line: string): boolean => {
    complaint = /(?:FATAL|PANIC): +(.*)/.exec(line)?.[1] ?? complaint;
    return false;
  };
  try {
    return await PGlite.create({ fs: files, startParams, onStderr });
  } catch (error) {
    await files.closeFs().catch(() => {});
    throw complaint ? new Error(complaint) : error;
  }
}

function addFsync(files: NodeFileSystem): void {
  files.stream_ops.fsync = (stream) => {
    // A directory is opened without a descriptor. A failure reaches Postgres as an errno.
    files.tryFSOperation(() =>
      stream.nfd === undefined ? syncPath(files.realPath(stream.node)) : fs.fsyncSync(stream.nfd),
    );
    return 0;
  };
}
