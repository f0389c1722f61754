import { statfs } from "node:fs/promises";

/** The size of one segment of the database's log. */
const RESERVE_BYTES = 16 * 1024 * 1024;

/** Throws `ENOSPC` unless a file leaves as much room again, up to the reserve: the database may share its disk. */
export async function demandRoom(directory: string, bytes: number): Promise<void> {
  const { blocks, bavail, bsize } = await statfs(directory);
  // Some network file systems report no size at all.
  if (blocks === 0 || bavail * bsize >= bytes + Math.min(bytes, RESERVE_BYTES)) return;
  throw Object.assign(new Error("the gateway's disk is full"), { code: "ENOSPC" });
}
