import type { ChildProcessWithoutNullStreams } from "node:child_process";

/** How a process ended, and all that it printed. */
export interface CommandResult {
  /** Null when a signal ended it. */
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** A running `coffer` command. */
export interface WatchedProcess {
  readonly child: ChildProcessWithoutNullStreams;
  readonly ended: Promise<CommandResult>;
  /** Standard output and standard error so far, in order of arrival. */
  output(): string;
  /** Resolves once the output matches. Rejects, with the output, if the process ends first. */
  printed(pattern: RegExp): Promise<RegExpExecArray>;
}

export function watch(child: ChildProcessWithoutNullStreams): WatchedProcess {
  const seen = { stdout: "", stderr: "", both: "" };
  const waiting = new Set<() => void>();
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text: string) => {
      seen[name] += text;
      seen.both += text;
      for (const check of waiting) check();
    });
  }
  // A command may end without reading its input.
  child.stdin.on("error", () => {});
  const ended = new Promise<CommandResult>((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (code) => resolve({ code, stdout: seen.stdout, stderr: seen.stderr }));
  });

  return {
    child,
    ended,
    output: () => seen.both,
    printed: (pattern) =>
      new Promise((resolve, reject) => {
        const check = (): void => {
          const match = pattern.exec(seen.both);
          if (!match) return;
          waiting.delete(check);
          resolve(match);
        };
        waiting.add(check);
        check();
        ended.then(({ code }) => {
          reject(new Error(`coffer ended with code ${code} before it printed ${pattern}:\n${seen.both}`));
        }, reject);
      }),
  };
}
