import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type PolicyOptions, stateDirectory } from "../sandbox/policy.ts";
import { namesIn } from "../workspace/paths.ts";

/** Who writes a conversation's session. */
export type Side = "chat" | "terminal";

/**
 * Keeps a chat and a terminal from writing one session at once. Each side first records its own claim and then
 * looks for the other's, so at least one sees the other. A claim is an empty file whose name identifies a
 * process, and it lapses with that process, however that ends.
 */
export class Claims {
  readonly #directory: string;

  constructor(options: PolicyOptions) {
    this.#directory = join(stateDirectory(options), "claims");
  }

  /** Returns the function that withdraws the claim. */
  add(conversationId: string, side: Side, pid: number = process.pid): () => void {
    const path = join(this.#directory, `${prefixOf(conversationId, side)}${pid}.${birthOf(pid)}`);
    mkdirSync(this.#directory, { recursive: true });
    writeFileSync(path, "");
    return () => rmSync(path, { force: true });
  }

  /** The living processes that claim the conversation for that side. */
  holders(conversationId: string, side: Side): number[] {
    const prefix = prefixOf(conversationId, side);
    const holders: number[] = [];
    for (const name of namesIn(this.#directory).filter((name) => name.startsWith(prefix))) {
      const [pid, birth] = name.slice(prefix.length).split(".");
      if (birthOf(Number(pid)) === birth) holders.push(Number(pid));
      else rmSync(join(this.#directory, name), { force: true });
    }
    return holders;
  }

  /** Calls `changed` whenever a terminal's claim comes or goes, until the returned function is called. */
  watch(conversationId: string, changed: () => void): () => void {
    const prefix = prefixOf(conversationId, "terminal");
    try {
      const watcher = watch(this.#directory, { persistent: false }, (_event, name) => {
        if (name?.startsWith(prefix) ?? true) changed();
      });
      watcher.on("error", () => {});
      return () => watcher.close();
    } catch {
      // The system is out of watches. The terminal then waits for the next turn, or for the idle process to end.
      return () => {};
    }
  }
}

function prefixOf(conversationId: string, side: Side): string {
  return `${encodeURIComponent(conversationId)}.${side}.`;
}

/** When a living process began, which tells it from a later one with the same id. */
function birthOf(pid: number): string | undefined {
  try {
    if (process.platform !== "linux") {
      const env = { TZ: "UTC", LC_ALL: "C" };
      return execFileSync("/bin/ps", ["-o", "lstart=", "-p", `${pid}`], { env })
        .toString()
        .replace(/\W/g, "");
    }
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return fields[0] === "Z" ? undefined : fields[19];
  } catch {
    return undefined;
  }
}
