import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, isAbsolute, join, resolve, sep } from "node:path";
import { expandTilde, type Home } from "../home/home.ts";
import type { Mistakes, Path } from "./mistakes.ts";
import type { Settings } from "./schema.ts";

/** What agents may reach besides the workspace. Every path is absolute. */
export type Reach = Pick<Settings, "repositories" | "sandbox">;

/** Checks the paths of `repositories:` and `sandbox:`. */
export function readReach({ repositories, sandbox }: Settings, home: Home, mistakes: Mistakes): Reach {
  function check(at: Path, typed: string[], problem: (path: string) => string | undefined): string[] {
    return typed.map((text, index) => {
      const expanded = expandTilde(text);
      const path = resolve(expanded);
      const cause = isAbsolute(expanded) ? problem(path) : "write the whole path, beginning with / or ~/.";
      if (cause) mistakes.add([...at, index], cause);
      return path;
    });
  }

  const named = new Map<string, string>();
  function repositoryProblem(path: string): string | undefined {
    const problem = placeProblem(path, home);
    if (problem) return problem;
    if (!statSync(path).isDirectory()) return `${path} is a file. Name the repository's folder.`;
    // Some file systems do not tell letter cases apart.
    const name = basename(path).toLowerCase();
    const other = named.get(name) ?? path;
    named.set(name, other);
    if (other === path) return undefined;
    return `${path} and ${other} would have the same name in the workspace. Rename one of the folders.`;
  }

  return {
    repositories: [...new Set(check(["repositories"], repositories, repositoryProblem))],
    sandbox: {
      read: check(["sandbox", "read"], sandbox.read, (path) => placeProblem(path, home)),
      write: check(["sandbox", "write"], sandbox.write, (path) => placeProblem(path, home)),
      hosts: sandbox.hosts,
    },
  };
}

function placeProblem(path: string, home: Home): string | undefined {
  if (!existsSync(path)) return `${path} does not exist. Correct the path, or remove it from the list.`;
  if (holds(path, homedir())) {
    return `${path} would open your whole home directory to agents, keys included. Name the folders that they need.`;
  }
  if (holds(path, home.root)) {
    return `${path} would open Coffer's home (${home.root}) to agents, secrets included. Name only the folders that they need, or move Coffer's home.`;
  }
  if (holds(home.workspace, path)) return `${path} is already in the workspace. Remove it from the list.`;
  if (holds(home.root, path)) {
    return `${path} lies in Coffer's home, which agents must not see. Move it elsewhere.`;
  }
  return undefined;
}

/** Whether `inner` is `outer` or lies in it, whatever links lead to either. */
function holds(outer: string, inner: string): boolean {
  const real = (path: string): string => join(existsSync(path) ? realpathSync(path) : path, sep);
  return real(inner).startsWith(real(outer));
}
