import { lstat, mkdir, readdir, realpath, rm, writeFile } from "node:fs/promises";
import { extname, join, sep } from "node:path";
import type { Attachment } from "@coffer/agent-registry";
import { refusal } from "../adapter/platform-error.ts";
import { LIMITS } from "../settings/limits.ts";
import { imageTypeOf } from "../support/image-type.ts";

const FOLDER = "attachments";
const TURN_FOLDER = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const NAME_CHARACTERS = 50;

/** Saves a file from a chat as `attachments/<turn>/<position>-<name>`. */
export async function saveAttachment(
  workspace: string,
  turnId: string,
  position: number,
  givenName: string | undefined,
  content: Uint8Array,
): Promise<Attachment> {
  await mkdir(join(workspace, FOLDER), { recursive: true });
  const root = await realFolder(workspace);
  if (!root) throw refusal(`the workspace's ${FOLDER} folder leads out of it`);
  const imageType = imageTypeOf(content);
  const name = safeName(givenName ?? "", imageType);
  // The number also keeps a name that agents obey, such as an instruction file's, from having effect.
  const path = join(root, turnId, `${position}-${name}`);
  await mkdir(join(root, turnId), { recursive: true });
  await writeFile(path, content, { flag: "wx", mode: 0o600 });
  return { path, name, ...(imageType && { imageType }) };
}

export async function clearOldAttachments(workspace: string): Promise<void> {
  const root = await realFolder(workspace);
  if (!root) return;
  for (const name of await readdir(root)) {
    if (!TURN_FOLDER.test(name)) continue;
    const stats = await lstat(join(root, name)).catch(() => undefined);
    if (stats && Date.now() - stats.mtimeMs > LIMITS.attachmentLifetimeMs) {
      await rm(join(root, name), { recursive: true, force: true });
    }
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
