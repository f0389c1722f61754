import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Environment } from "../process/environment.ts";
import { searchPath } from "../process/find-command.ts";
import { isAmong, isLink, isWithin, namesIn, realPath } from "../workspace/paths.ts";

/** What a program in `PREFIX/bin` loads from its prefix. `etc` is left out: npm keeps tokens there. */
const PREFIX_PARTS = ["bin", "lib", "lib64", "libexec", "include", "share", "pyvenv.cfg", "conda-meta"];

/** A prefix with one of these files is an installation and nothing else: Go's, and a JDK. */
const WHOLE_PREFIX_MARKS = ["go.env", "lib/jvm.cfg"];

/** Version managers: the variable that moves each, its usual place, and the parts that hold no credentials. */
const MANAGERS: readonly (readonly [variable: string, usual: string, parts: readonly string[]])[] = [
  ["NVM_DIR", ".nvm", ["nvm.sh", "nvm-exec", "alias"]],
  ["FNM_DIR", ".local/share/fnm", ["aliases"]],
  ["VOLTA_HOME", ".volta", ["."]],
  ["PYENV_ROOT", ".pyenv", ["."]],
  ["RBENV_ROOT", ".rbenv", ["."]],
  ["RUSTUP_HOME", ".rustup", ["."]],
  ["ASDF_DATA_DIR", ".asdf", ["."]],
  ["MISE_DATA_DIR", ".local/share/mise", ["."]],
  ["SDKMAN_DIR", ".sdkman", ["candidates"]],
  ["UV_PYTHON_INSTALL_DIR", ".local/share/uv/python", ["."]],
  ["HOMEBREW_PREFIX", "/home/linuxbrew/.linuxbrew", ["Cellar", "opt"]],
];

interface Surroundings {
  readonly userHomes: readonly string[];
  /** What is readable anyway. */
  readonly system: readonly string[];
  /** False for a path that an agent could replace. */
  isFixed(path: string): boolean;
}

/** The paths outside the system that the programs on the `PATH`, and version managers, need in order to run. */
export function toolchains(environment: Environment, { userHomes, system, isFixed }: Surroundings): string[] {
  const homes = userHomes.map(realPath);
  const holdsAHome = (path: string) => homes.some((home) => isWithin(realPath(path), home));
  const inSystem = (path: string) => isAmong(system, path);

  /** A directory of programs, with what they load. */
  function installation(directory: string): string[] {
    if (holdsAHome(directory)) return programsIn(directory).filter((path) => !isLink(path));
    const prefix = dirname(directory);
    if (basename(prefix) === "node_modules") return [prefix];
    if (basename(directory) !== "bin" || holdsAHome(prefix)) return [directory];
    if (WHOLE_PREFIX_MARKS.some((mark) => existsSync(join(prefix, mark)))) return [prefix];
    // `~/.local/share` is where applications keep their data, keyrings included.
    const parts = PREFIX_PARTS.filter((part) => part !== "share" || basename(prefix) !== ".local");
    return parts.map((part) => join(prefix, part));
  }

  /** What a link on the `PATH` leads to, as pipx and npm make them. */
  function linkTarget(link: string): string[] {
    const target = realPath(link);
    if (inSystem(target)) return [];
    const [modules] = target.match(/^.*?\/node_modules(?=\/)/) ?? [];
    if (modules) return [modules];
    return basename(dirname(target)) === "bin" ? installation(dirname(target)) : [target];
  }

  const [home = "/"] = userHomes;
  const managed = MANAGERS.flatMap(([variable, usual, parts]) => {
    const root = environment[variable] || (usual.startsWith("/") ? usual : join(home, usual));
    return parts.map((part) => join(root, part));
  });
  const nvmVersions = join(environment.NVM_DIR || join(home, ".nvm"), "versions", "node");
  const directories = [
    ...searchPath(environment),
    ...namesIn(nvmVersions).map((version) => join(nvmVersions, version, "bin")),
    ...[environment.JAVA_HOME, environment.GOROOT].flatMap((root) => (root ? join(root, "bin") : [])),
  ]
    .map((directory) => join(directory, "."))
    .filter((directory) => existsSync(directory) && isFixed(join(directory, "program")));

  const found = [
    ...directories.flatMap((directory) =>
      [...new Set([directory, realPath(directory)])].flatMap(installation),
    ),
    ...directories
      .filter((directory) => !/^(\/usr)?\/s?bin$/.test(directory))
      .flatMap(programsIn)
      .filter(isLink)
      .flatMap(linkTarget),
    ...managed,
    join(home, ".tool-versions"),
  ];
  return found
    .filter((path) => existsSync(path) && isFixed(path) && !holdsAHome(path))
    .flatMap((path) => [path, realPath(path)]);
}

function programsIn(directory: string): string[] {
  return namesIn(directory)
    .filter((name) => !name.startsWith("."))
    .map((name) => join(directory, name))
    .filter((path) => {
      const stats = existsSync(path) ? statSync(path) : undefined;
      return stats?.isFile() && (stats.mode & 0o111) !== 0;
    });
}
