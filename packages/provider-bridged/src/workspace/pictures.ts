import type { TurnRequest } from "@coffer/agent-registry";
import { notices } from "../conversation/notices.ts";
import type { Turn } from "../conversation/turn.ts";
import { readInside } from "./read-inside.ts";

export interface Picture {
  readonly path: string;
  readonly mediaType: string;
  readonly bytes: Buffer;
}

/** The request's pictures. The owner is told of any that has gone since it was sent. */
export function picturesOf({ attachments, workspace }: TurnRequest, turn: Turn): Picture[] {
  return attachments.flatMap(({ path, name, imageType }) => {
    if (!imageType) return [];
    const bytes = readInside(workspace, path);
    if (!bytes) turn.emit({ type: "notice", text: notices.pictureMissing(name) });
    return bytes ? { path, mediaType: imageType, bytes } : [];
  });
}
