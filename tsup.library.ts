import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";

// tsup runs in the package's folder, and the package's exports name its entry points.
const manifest: { exports: Record<string, { "@coffer/source": string }> } = JSON.parse(
  readFileSync("package.json", "utf8"),
);

export default defineConfig({
  entry: Object.values(manifest.exports).map((entry) => entry["@coffer/source"]),
  format: "esm",
  target: "node20",
  removeNodeProtocol: false,
  clean: true,
});
