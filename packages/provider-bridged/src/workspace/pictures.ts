import { readWorkspaceFile, type TurnRequest } from "@coffer/agent-registry";
import { notices } from "../conversation/notices.ts";
import type { Turn } from "../conversation/turn.ts";

export interface Picture {
  readonly mediaType: string;
  readonly bytes: Buffer;
}

/** The request's pictures. The owner is told of any that has gone since it was sent. */
export async function picturesOf(request: TurnRequest, turn: Turn): Promise<Picture[]> {
  const pictures: Picture[] = [];
  for (const { path, name, imageType } of request.attachments) {
    if (!imageType) continue;
    const file = await readWorkspaceFile(request, path);
    if (file) pictures.push({ mediaType: imageType, bytes: file.content });
    else turn.notice(notices.pictureMissing(name));
  }
  return pictures;
}
