import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import type { Environment } from "./environment.ts";

/** The absolute path of the program that a name or path stands for, or undefined if none is installed. */
export function findCommand(name: string, environment: Environment): string | undefined {
  if (name.startsWith("~/") && environment.HOME) {
    return findCommand(join(environment.HOME, name.slice(2)), environment);
  }
  if (name.includes("/")) return [resolve(name)].find(isProgram);
  return searchPath(environment)
    .map((directory) => join(directory, name))
    .find(isProgram);
}

/** The `PATH` without relative entries, which could name a directory that agents write to. */
export function searchPath(environment: Environment): string[] {
  return (environment.PATH ?? "").split(delimiter).filter(isAbsolute);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
