import { randomUUID } from "node:crypto";
import { createReadStream, existsSync, mkdirSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type AdoptedSession, CofferError } from "@coffer/agent-registry";
import { z } from "zod";
import type { BridgeOptions } from "../bridge-options.ts";
import type { TerminalDriver } from "../terminal/hand-over.ts";
import { namesIn, realPath } from "../workspace/paths.ts";
import { confine } from "./confinement.ts";
import { installation, NAME } from "./environment.ts";
import { terminalArgs } from "./launch.ts";
import { resumeState } from "./session.ts";

const LONGEST_FOLDER_NAME = 200;

const typedEntry = z.object({
  type: z.literal("user"),
  isMeta: z.literal(false).optional(),
  // The CLI's own remarks in the user's role begin with a tag.
  message: z.object({ content: z.string().regex(/^[^<]/) }),
});

/** Claude Code keeps each session as a file of JSON lines, in a folder for the directory where it began. */
export function claudeTerminal(options: BridgeOptions): TerminalDriver {
  const projects = () => join(installation(options).directory, "projects");
  const folderOf = (directory: string) => join(projects(), folderName(realPath(directory)));
  const withId = (id: string) =>
    z.guid().safeParse(id).success
      ? namesIn(projects())
          .map((name) => join(projects(), name, `${id.toLowerCase()}.jsonl`))
          .filter(existsSync)
      : [];
  const begunIn = (folder: string) =>
    namesIn(folder)
      .filter((name) => name.endsWith(".jsonl"))
      .map((name) => join(folder, name));

  return {
    async command(resume, workplace, signal) {
      const session = resumeState.safeParse(resume).data?.session;
      if (!session || withId(session).length === 0) {
        throw new CofferError(
          "NO_SESSION",
          `${NAME} has no session of this conversation on this machine. Send it a message in the chat first.`,
        );
      }
      const request = { ...workplace, instructions: "" };
      const { program, launch, remove } = await confine(options, request, signal, { inTerminal: true });
      return { program, args: terminalArgs({ ...launch, resume: session }), remove };
    },
    async adopt(session, directory, { workspace }) {
      const newestFirst = (session ? withId(session) : begunIn(folderOf(directory)))
        .map((path) => ({ path, writtenAt: statSync(path).mtimeMs }))
        .sort((a, b) => b.writtenAt - a.writtenAt);
      for (const { path } of newestFirst) {
        if (session || (await beganIn(path, directory))) return copySession(path, folderOf(workspace));
      }
      return undefined;
    },
  };
}

/** As Claude Code names it: a name that is too long is cut, and gets a 32-bit hash of the path. */
function folderName(directory: string): string {
  const name = directory.replace(/[^a-zA-Z0-9]/g, "-");
  if (name.length <= LONGEST_FOLDER_NAME) return name;
  const hash = directory.split("").reduce((sum, unit) => (sum * 31 + unit.charCodeAt(0)) | 0, 0);
  return `${name.slice(0, LONGEST_FOLDER_NAME)}-${Math.abs(hash).toString(36)}`;
}

/** Directories share a folder if they differ only in characters that its name drops, such as Chinese ones. */
async function beganIn(sessionFile: string, directory: string): Promise<boolean> {
  const input = createReadStream(sessionFile);
  try {
    for await (const line of createInterface({ input })) {
      const { cwd } = Object(entryIn(line));
      if (typeof cwd === "string") return realPath(cwd).normalize() === realPath(directory).normalize();
    }
    return false;
  } finally {
    input.destroy();
  }
}

async function copySession(source: string, folder: string): Promise<AdoptedSession> {
  const session = randomUUID();
  let title: string | undefined;
  async function* entries(): AsyncGenerator<string> {
    for await (const line of createInterface({ input: createReadStream(source) })) {
      const entry = entryIn(line);
      if (!entry) continue;
      title ??= typedEntry.safeParse(entry).data?.message.content;
      yield `${JSON.stringify("sessionId" in entry ? { ...entry, sessionId: session } : entry)}\n`;
    }
  }
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  await writeFile(join(folder, `${session}.jsonl`), entries(), { mode: 0o600 });
  // The terminal may have left it on another model than the default.
  return { resume: { session, switched: true }, title };
}

/** Undefined for the line that a terminal is still writing. */
function entryIn(line: string): object | undefined {
  try {
    return Object(JSON.parse(line));
  } catch {
    return undefined;
  }
}
