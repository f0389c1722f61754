import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Json, removeDirectory } from "@coffer/agent-registry";
import { sessionFiles } from "../members/session-files.ts";
import { namesIn } from "../workspace/paths.ts";
import { resumeState } from "./session.ts";

/** Deletes these sessions from Claude Code's directory, with their plans and their copies of edited files. */
export async function forgetSessions(directory: string, states: readonly Json[]): Promise<void> {
  const files = sessionFiles(
    directory,
    states.flatMap((state) => resumeState.safeParse(state).data?.session ?? []),
  );
  const plans = join(directory, "plans");
  for (const file of files) {
    // A plan's file is named by words that only the session's transcript links to it.
    const transcript = file.endsWith(".jsonl") ? await readFile(file, "utf8") : "";
    const [, slug] = /"slug":"([\w-]+)"/.exec(transcript) ?? [];
    for (const name of slug ? namesIn(plans) : [])
      if (name === `${slug}.md` || name.startsWith(`${slug}-agent-`))
        await removeDirectory(join(plans, name));
    await removeDirectory(file);
  }
}
