import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { CofferError } from "@coffer/channel-core";
import { getMimeType } from "hono/utils/mime";

const PLAIN_NAME = /^\w[\w.-]*$/;

/** The console's page, or with `asset` one of the files that it loads. */
export async function consoleFile(directory: string | undefined, asset?: string): Promise<Response> {
  const path = asset === undefined ? "index.html" : join("assets", asset);
  const content =
    directory !== undefined && PLAIN_NAME.test(asset ?? path)
      ? await readFile(join(directory, path)).catch(() => undefined)
      : undefined;
  if (!content) {
    const message = asset
      ? "The console has no such file. Reload the page."
      : "The console is not built or not served here. The API is under /api.";
    throw new CofferError("NOT_FOUND", message);
  }
  return new Response(content, {
    headers: {
      "content-type": getMimeType(path) ?? "application/octet-stream",
      // An asset's name holds a hash of its content.
      "cache-control": asset ? "max-age=31536000, immutable" : "no-cache",
    },
  });
}
