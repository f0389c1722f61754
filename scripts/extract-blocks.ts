// Writes each ts and yaml block of the docs to a file in the given directory, named for its page and line.
// A block that copies an example is left out, since the example is checked in its own project.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readPages } from "./markdown.ts";

const [directory = "."] = process.argv.slice(2);
mkdirSync(directory, { recursive: true });
for (const { path, blocks } of readPages()) {
  for (const { language, source, code, line } of blocks) {
    if (source || !["ts", "yaml"].includes(language)) continue;
    writeFileSync(join(directory, `${path.replaceAll("/", "_")}_${line}.${language}`), code);
  }
}
