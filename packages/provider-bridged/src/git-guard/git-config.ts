import { spawnSync } from "node:child_process";
import { allowListed, type Environment } from "../process/environment.ts";
import { findCommand } from "../process/find-command.ts";

const CACHED_TEXTS = 1_000;

/** One setting. The key's section and name are in lower case, and a bare key has the value "true". */
export interface Setting {
  readonly key: string;
  readonly value: string;
}

/** Settings that name no program and no other settings. Git keeps gaining ones that do, so the rest are suspect. */
const HARMLESS = [
  /^core\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks)$/,
  /^core\.(autocrlf|safecrlf|eol|whitespace|quotepath|abbrev|compression|longpaths|commentchar|untrackedcache)$/,
  /^core\.(sparsecheckout|sparsecheckoutcone|sharedrepository|preloadindex|commitgraph|multipackindex)$/,
  /^(user|author|committer)\.(name|email|useconfigonly)$/,
  /^branch\.(.+\.)?(remote|pushremote|merge|rebase|description|sort|autosetup\w+|[\w-]+-merge-base)$/,
  /^remote\.(.+\.)?(url|pushurl|fetch|push|mirror|prune|prunetags|tagopt|promisor|partialclonefilter)$/,
  /^remote\.(.+\.)?(pushdefault|gh-resolved|followremotehead)$/,
  /^submodule\.(.+\.)?(url|active|branch|ignore|shallow|recurse)$/,
  /^(extensions|advice|color|index|feature|status|log|rerere|pack|push|column)\./,
  /^rebase\.(autostash|autosquash|updaterefs)$/,
  /^(pull\.(rebase|ff)|fetch\.(prune|prunetags)|init\.defaultbranch|(gc|maintenance)\.auto)$/,
  /^(merge\.(ff|conflictstyle)|diff\.(algorithm|renames)|(commit|tag)\.gpgsign|commit\.verbose)$/,
  /^(receive\.deny\w+|http\.(postbuffer|version)|lfs\.(repositoryformatversion|.+\.(access|locksverify)))$/,
];

/** `NAME::ADDRESS` and an unknown scheme both make git run a helper program of that name. */
const NAMES_HELPER = /^[\w+.-]+::|^(?!(https?|ssh|git|file|git\+ssh):)[\w+.-]+:\/\//;

export function isHarmless({ key, value }: Setting): boolean {
  if (/\.(url|pushurl|remote|pushremote|pushdefault)$/.test(key) && NAMES_HELPER.test(value)) return false;
  if (key === "core.fsmonitor") return /^(true|false)$/.test(value);
  if (/^submodule\..+\.update$/.test(key)) return /^(checkout|rebase|merge|none)$/.test(value);
  return HARMLESS.some((pattern) => pattern.test(key));
}

/** A config file with just these settings. */
export function configText(settings: readonly Setting[]): string {
  const quote = (text: string) => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  let text = "";
  let lastHeading = "";
  for (const { key, value } of settings) {
    const [section, ...middle] = key.split(".");
    const name = middle.pop();
    const heading = middle.length > 0 ? `[${section} ${quote(middle.join("."))}]\n` : `[${section}]\n`;
    if (heading !== lastHeading) text += heading;
    text += `\t${name} = ${quote(value)}\n`;
    lastHeading = heading;
  }
  return text;
}

const parsed = new Map<string, readonly Setting[]>();

/** Reads config with git itself, so that no spelling means one thing here and another there. */
export class ConfigReader {
  readonly home: string;
  readonly #environment: Environment;
  #operators: readonly Setting[] | undefined;

  constructor(environment: Environment) {
    this.#environment = environment;
    this.home = environment.HOME ?? "/";
  }

  /** The system's and the operator's own settings, which apply in every repository. */
  get operators(): readonly Setting[] {
    this.#operators ??= this.#list([]) ?? [];
    return this.#operators;
  }

  /** Undefined if git cannot read it. Text is one character for each byte, in and out. */
  parse(text: string): readonly Setting[] | undefined {
    const known = parsed.get(text);
    if (known) return known;
    const settings = this.#list(["--no-includes", "--file", "-"], text);
    if (parsed.size > CACHED_TEXTS) parsed.clear();
    if (settings?.length) parsed.set(text, settings);
    return settings;
  }

  #list(args: readonly string[], text = ""): Setting[] | undefined {
    const git = findCommand("git", this.#environment);
    if (!git) return [];
    const { error, status, stdout } = spawnSync(git, ["config", "--list", "--null", ...args], {
      cwd: "/",
      env: allowListed(this.#environment, [/^GIT_/]),
      maxBuffer: Number.POSITIVE_INFINITY,
      input: Buffer.from(text, "latin1"),
    });
    // That git could not start says nothing about the text.
    if (error && status === null) throw error;
    if (status !== 0) return undefined;
    const entries = stdout.toString("latin1").split("\0").slice(0, -1);
    return entries.map((entry) => {
      const [key = "", ...lines] = entry.split("\n");
      return { key, value: lines.length > 0 ? lines.join("\n") : "true" };
    });
  }
}
