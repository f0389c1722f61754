import { constants } from "node:fs";
import { lstat, mkdir, open, readdir, readlink, realpath, rm, rmdir, writeFile } from "node:fs/promises";
import { extname, join, sep } from "node:path";
import { type Attachment, readWorkspaceFile, removeDirectory } from "@coffer/agent-registry";
import { refusal } from "../adapter/platform-error.ts";
import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import { digest } from "../support/digest.ts";
import { demandRoom } from "../support/disk-room.ts";
import { imageTypeOf } from "../support/image-type.ts";

const FOLDER = "attachments";
const LEADS_OUT = `the workspace's ${FOLDER} folder leads out of it`;
const TURN_FOLDER = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
/** An empty file beside each saved one, whose name holds its position and digest. */
const RECEIPT = /^\.saved-(\d+)-([0-9a-f]{64})$/;
const NAME_CHARACTERS = 50;

/** Saves a file from a chat as `attachments/<turn>/<position>-<name>`. If that fails, nothing of it is left. */
export async function saveAttachment(
  { workspace, messages, describe }: Pick<ChannelSettings, "workspace" | "messages" | "describe">,
  turnId: string,
  position: number,
  givenName: string | undefined,
  content: Uint8Array,
): Promise<Attachment> {
  const imageType = imageTypeOf(content);
  const name = safeName(givenName ?? "", imageType);
  // The number also keeps a name that agents obey, such as an instruction file's, from having effect.
  const fileName = `${position}-${name}`;
  try {
    await mkdir(join(workspace, FOLDER), { recursive: true });
    const root = await realFolder(workspace);
    if (!root) throw new Error(LEADS_OUT);
    await demandRoom(root, content.length);
    await inFolder(root, (held) => mkdir(join(held, turnId), { recursive: true }));
    await inFolder(join(root, turnId), async (held) => {
      try {
        await writeFile(join(held, fileName), content, { flag: "wx", mode: 0o600 });
        await writeFile(join(held, `.saved-${position}-${digest(content)}`), "", { flag: "wx" });
      } catch (error) {
        await rm(join(held, fileName), { force: true });
        throw error;
      }
    });
    return { path: join(root, turnId, fileName), name, ...(imageType && { imageType }) };
  } catch (error) {
    const isFull = ["ENOSPC", "EDQUOT"].includes(Object(error).code);
    throw refusal(isFull ? messages.diskFull : describe(error));
  }
}

/** Deletes the old files that are still as they were saved. Whatever an agent has changed or put beside them stays. */
export async function clearOldAttachments(workspace: string): Promise<void> {
  const root = await realFolder(workspace);
  if (!root) return;
  for (const entry of await readdir(root, { withFileTypes: true })) {
    if (entry.isDirectory() && TURN_FOLDER.test(entry.name))
      await clearFolder(workspace, join(root, entry.name));
  }
}

/** Deletes all that came with those turns, whatever has become of it. */
export async function removeAttachments(
  workspace: string,
  isWanted: (turnId: string) => Promise<boolean>,
): Promise<void> {
  const root = await realFolder(workspace);
  if (!root) return;
  for (const name of await readdir(root))
    if (TURN_FOLDER.test(name) && (await isWanted(name))) await removeDirectory(join(root, name));
}

async function clearFolder(workspace: string, folder: string): Promise<void> {
  const isOld = async (path: string): Promise<boolean> =>
    Date.now() - (await lstat(path)).mtimeMs > LIMITS.attachmentLifetimeMs;
  const isFolderOld = await isOld(folder);
  const names = await readdir(folder);
  let hasExpired = isFolderOld;
  for (const receipt of names) {
    const [, position, saved] = RECEIPT.exec(receipt) ?? [];
    if (!saved || !(isFolderOld || (await isOld(join(folder, receipt))))) continue;
    for (const name of names.filter((one) => one.startsWith(`${position}-`))) {
      const file = await readWorkspaceFile({ workspace }, join(folder, name), LIMITS.attachmentBytes + 1);
      if (file && digest(file.content) === saved) await rm(join(folder, name));
    }
    await rm(join(folder, receipt));
    hasExpired = true;
  }
  // This fails, as it should, for a folder that still holds something.
  if (hasExpired) await rmdir(folder).catch(() => {});
}

/**
 * Works in the folder at a real path, which an agent can replace with a link at any moment. On Linux, `held`
 * keeps leading to the folder that was checked.
 */
async function inFolder(folder: string, work: (held: string) => Promise<unknown>): Promise<void> {
  const handle = await open(folder, constants.O_RDONLY | constants.O_DIRECTORY);
  try {
    const held = process.platform === "linux" ? `/proc/self/fd/${handle.fd}` : folder;
    const real = await (held === folder ? realpath(folder) : readlink(held));
    if (real !== folder) throw new Error(LEADS_OUT);
    await work(held);
  } finally {
    await handle.close();
  }
}

/** Undefined if the folder is missing, or if an agent has replaced it with a link out of the workspace. */
async function realFolder(workspace: string): Promise<string | undefined> {
  const paths = await Promise.all([realpath(workspace), realpath(join(workspace, FOLDER))]).catch(() => []);
  const [root, folder] = paths;
  return folder?.startsWith(root + sep) ? folder : undefined;
}

/** Keeps the end, where the extension is. */
function safeName(given: string, imageType: Attachment["imageType"]): string {
  const safe = (given.split(/[/\\]/).at(-1) ?? "").replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "_");
  const name =
    [...safe].slice(-NAME_CHARACTERS).join("").replace(/^\.+$/, "") || (imageType ? "picture" : "file");
  return imageType && !extname(name) ? `${name}.${imageType.slice("image/".length)}` : name;
}
