import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseSync, Visitor } from "oxc-parser";

/** For each source file, the files that it imports by a relative path. */
export type ImportGraph = ReadonlyMap<string, readonly string[]>;

/** Reads every TypeScript file under `directory`. Imports of types, re-exports and `import()` all count. */
export function importGraph(directory: string): ImportGraph {
  const files = readdirSync(directory, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => join(directory, file));
  return new Map(files.sort().map((file) => [file, importsOf(file)]));
}

function importsOf(file: string): string[] {
  const targets = new Set<string>();
  const note = ({ source }: { source?: unknown }): void => {
    const { value } = Object(source);
    if (typeof value === "string" && value.startsWith(".")) targets.add(join(dirname(file), value));
  };
  new Visitor({
    ImportDeclaration: note,
    ImportExpression: note,
    TSImportType: note,
    ExportAllDeclaration: note,
    ExportNamedDeclaration: note,
  }).visit(parseSync(file, readFileSync(file, "utf8")).program);
  return [...targets];
}

/** Names each import that closes a cycle, with the way round. */
export function cycleFaults(graph: ImportGraph): string[] {
  const faults: string[] = [];
  const finished = new Set<string>();
  const visit = (file: string, path: readonly string[]): void => {
    if (finished.has(file)) return;
    if (path.includes(file)) {
      const cycle = [...path.slice(path.indexOf(file)), file].join("\n  -> ");
      faults.push(`These files import one another. Move what they share into a file of its own.\n  ${cycle}`);
      return;
    }
    for (const target of graph.get(file) ?? []) visit(target, [...path, file]);
    finished.add(file);
  };
  for (const file of graph.keys()) visit(file, []);
  return faults;
}
