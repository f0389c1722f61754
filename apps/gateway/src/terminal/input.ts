import { stripVTControlCharacters } from "node:util";
import { CofferError, readBounded } from "@coffer/agent-registry";
import { decodeText } from "../home/text-file.ts";

const MAX_INPUT_BYTES = 1024 * 1024;

/** A text argument, where "-" stands for standard input. Call it first: a slow writer must not keep the database locked. */
export async function readText(argument: string): Promise<string> {
  if (argument !== "-") return stripVTControlCharacters(argument);
  const bytes = await readBounded(process.stdin, MAX_INPUT_BYTES);
  if (bytes) return stripVTControlCharacters(decodeText(bytes));
  throw new CofferError("TEXT_TOO_LONG", "The text is longer than 1 MiB. Send a part of it, as with tail.");
}
