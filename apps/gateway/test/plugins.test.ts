import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { TestGateway } from "@coffer/testkit/gateway";
import { expect, test } from "vitest";
import { failure, probePlugin, scratchGateway } from "./support.ts";

const probe = `import all from "${pathToFileURL(probePlugin)}"; const [probe] = all;`;

function writePackage(gateway: TestGateway, directory: string, type: string) {
  const manifest = { name: `coffer-${type}`, type: "module", exports: { ".": { import: "./lib/main.js" } } };
  gateway.write(join(directory, "package.json"), JSON.stringify(manifest));
  gateway.write(join(directory, "lib/main.js"), `${probe} export default { ...probe, type: "${type}" };`);
}

test("plugins load from a file, compiled CommonJS, a folder, the home's packages and global ones", async () => {
  const gateway = scratchGateway({
    config: { agents: {}, plugins: ["./file.mjs", "./tsc.cjs", "~/folder", "coffer-local", "coffer-global"] },
  });
  gateway.write("file.mjs", `${probe} export default [{ ...probe, type: "file" }];`);
  gateway.write(
    "tsc.cjs",
    `Object.defineProperty(exports, "__esModule", { value: true });
    exports.default = { ...require(${JSON.stringify(probePlugin)}).default[0], type: "compiled" };`,
  );
  writePackage(gateway, join(gateway.directory, "folder"), "folder");
  writePackage(gateway, "node_modules/coffer-local", "local");
  const prefix = join(gateway.directory, "prefix");
  writePackage(gateway, join(prefix, "lib/node_modules/coffer-global"), "global");

  const { stdout } = await gateway.run(["schema"], { env: { npm_config_prefix: prefix } });
  const types = JSON.parse(stdout).properties.channels.additionalProperties.anyOf.map(
    (entry: { properties: { type: { const: string } } }) => entry.properties.type.const,
  );
  expect(types.slice(0, 2)).toEqual(["telegram", "seatalk"]);
  expect(types.slice(-5)).toEqual(["file", "compiled", "folder", "local", "global"]);
});

test("each plugin that cannot be used is named with the reason", async () => {
  const sources = {
    "syntax.mjs": ["export default {", /syntax\.mjs failed to load: /],
    "throws.mjs": ["throw new Error('No licence key.')", /failed to load: No licence key\./],
    "named.mjs": ["export const plugin = {};", /named\.mjs is not a Coffer plugin/],
    "newer.mjs": [
      `${probe} export default { ...probe, contract: 2 };`,
      /version 2, .* version 1\. Update Coffer/,
    ],
    "schema.mjs": [`${probe} export default { ...probe, options: {} };`, /must be a zod 4 schema/],
    "secrets.mjs": [`${probe} export default { ...probe, secrets: ["pasword"] };`, /names "pasword"/],
    "reserved.mjs": [
      `${probe} export default { ...probe, options: probe.options.extend({ pacing: probe.options }) };`,
      /its option "pacing" is a key of every channel/,
    ],
    "taken.mjs": [`${probe} export default { ...probe, type: "telegram" };`, /"telegram" is already taken/],
  } as const;
  const plugins = [...Object.keys(sources).map((file) => `./${file}`), "./absent.js", "coffer-absent"];
  const gateway = scratchGateway({ config: { agents: {}, plugins } });
  for (const [file, [source]] of Object.entries(sources)) gateway.write(file, source);

  const stderr = failure(await gateway.run(["start"]));
  for (const [, message] of Object.values(sources)) expect(stderr).toMatch(message);
  expect(stderr).toMatch(/plugins\.8: there is no plugin at .*absent\.js/);
  expect(stderr).toMatch(/plugins\.9: the package coffer-absent is not installed\. Run: npm install/);
});

test("a plugin's options are checked like any other, and its secrets hidden", async () => {
  const channels = { a: { type: "probe", lowd: true }, b: { type: "probe", password: "open sesame please" } };
  const stderr = failure(
    await scratchGateway({ config: { plugins: [probePlugin], agents: {}, channels } }).run(["start"]),
  );
  expect(stderr).toMatch(/channels\.a\.lowd: .*Did you mean "loud"\?/);
  expect(stderr).toMatch(/channels\.b\.password: .* has a space/);
  expect(stderr).not.toContain("sesame");
});

test("a plugin's set-up guide is checked when it loads", async () => {
  const gateway = scratchGateway({ config: { agents: {}, plugins: ["./guide.mjs"] } });
  gateway.write("guide.mjs", `${probe} export default { ...probe, guide: { label: "Probe" } };`);
  expect(failure(await gateway.run(["start"]))).toMatch(/its "guide" must have/);
});
