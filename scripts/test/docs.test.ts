import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { readPages, root } from "../markdown.ts";

// The ts and yaml blocks are checked against the packed packages, by test-packed.sh.
const pages = readPages();

function resolves(from: string, link: string) {
  const [file, anchor] = decodeURI(link).split("#");
  const path = file ? join(dirname(from), file) : from;
  const page = pages.find((candidate) => candidate.path === path);
  return page && anchor ? page.anchors.includes(anchor) : existsSync(join(root, path));
}

it("has a file and a heading at the end of every relative link", () => {
  const relative = pages.flatMap(({ path, links }) =>
    links.filter((link) => !URL.canParse(link)).map((link) => ({ path, link })),
  );
  expect(relative).not.toEqual([]);
  expect(relative.filter(({ path, link }) => !resolves(path, link))).toEqual([]);
});

it("shows the examples exactly as they are run", () => {
  const copies = pages.flatMap(({ blocks }) => blocks).filter(({ source }) => source);
  expect(copies).not.toEqual([]);
  for (const { source = "", code } of copies) {
    expect(code, source).toBe(readFileSync(join(root, source), "utf8"));
  }
});
