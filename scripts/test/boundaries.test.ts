import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { root } from "../markdown.ts";
import { runAmong } from "./scratch.ts";

const copy = (path: string) => ({ [path]: readFileSync(join(root, path), "utf8") });
const uses = (...folders: string[]) => Object.fromEntries(folders.map((name) => [`@coffer/${name}`, "*"]));
const library = (folder: string, manifest: object = {}) => ({
  [`packages/${folder}/package.json`]: { name: `@coffer/${folder}`, ...manifest },
  [`packages/${folder}/src/index.ts`]: "export const pid = process.pid;",
});

const sound = {
  "package.json": { name: "workspace", packageManager: "pnpm@12.31.0" },
  "pnpm-workspace.yaml": "packages: [packages/*]",
  ...copy("turbo.json"),
  ...copy("scripts/boundaries/library-rules.jsonc"),
  ...copy("scripts/boundaries/host-process.grit"),
  ...library("agent-registry"),
  ...library("channel-core", { dependencies: uses("agent-registry") }),
  ...library("testkit", { dependencies: uses("channel-core") }),
  ...library("adapter-a", { dependencies: uses("channel-core"), devDependencies: uses("testkit") }),
  "packages/channel-core/src/turns/lane.ts": `import "../text/split.ts"; import "./run.ts";`,
  "packages/channel-core/src/turns/run.ts": `import "../text/split.ts"; // import "./lane.ts";`,
  "packages/channel-core/src/text/split.ts": `export const example = 'import "../turns/lane.ts"';`,
  "apps/console/src/app.tsx": `import "./logo.svg"; export const App = () => <p />;`,
  "packages/adapter-a/src/telegram.ts": `import "@coffer/channel-core";`,
  "packages/adapter-a/test/a.test.ts": `import "@coffer/testkit"; import "../src/index.ts"; process.env.CI;`,
};

const check = (files = {}) => runAmong({ ...sound, ...files }, [join(root, "scripts/boundaries/check.ts")]);

it("passes a workspace that keeps to its boundaries", () => {
  expect(check()).toEqual({ status: 0, output: "" });
});

it("fails on dependencies against the arrows, and on a core that names names", () => {
  const { status, output } = check({
    ...library("provider-b", { peerDependencies: uses("channel-core") }),
    ...library("agent-registry", { devDependencies: uses("testkit") }),
    ...library("extras"),
    "packages/channel-core/src/platform.ts": "// For Telegram",
    "packages/agent-registry/src/agent.ts": `"codex";`,
  });
  expect(status).toBe(1);
  expect(output).toContain("provider-b may not depend on @coffer/channel-core");
  expect(output).toContain("agent-registry may not depend on @coffer/testkit");
  expect(output).toContain("extras has no arrows");
  expect(output).toContain(`platform.ts names "Telegram"`);
  expect(output).toContain(`agent.ts names "codex"`);
});

it("fails on imports that go round a package.json", () => {
  const { status, output } = check({
    "packages/channel-core/test/a.test.ts": `import type { A } from "@coffer/testkit";`,
    "packages/adapter-a/test/b.test.ts": `import("../../testkit/src/index.ts");`,
    "packages/adapter-a/src/uses-testkit.ts": `import "@coffer/testkit";`,
  });
  expect(status).toBe(1);
  expect(output).toContain("cannot import package `@coffer/testkit`");
  expect(output).toContain("`../../testkit/src/index.ts` leaves the package");
  expect(output).toMatch(/uses-testkit\.ts\S+ lint\/correctness\/noUndeclaredDependencies/);
});

it("fails on an import cycle in a package or an app, however the imports are written", () => {
  const { status, output } = check({
    "packages/adapter-a/src/a.ts": `import type { B } from "./deep/b.ts";`,
    "packages/adapter-a/src/deep/b.ts": `export type { C } from "../c.ts";`,
    "packages/adapter-a/src/c.ts": `export type C = import("./a.ts").A;`,
    "apps/console/src/app.tsx": `export const App = () => <p onClick={() => import("./screen.tsx")} />;`,
    "apps/console/src/screen.tsx": `export * from "./app.tsx";`,
  });
  expect(status).toBe(1);
  expect(output).toMatch(/src\/a\.ts\s+-> \S+deep\/b\.ts\s+-> \S+c\.ts\s+-> \S+src\/a\.ts/);
  expect(output).toMatch(/app\.tsx\s+-> \S+screen\.tsx\s+-> \S+app\.tsx/);
});

it("fails on a file of the core that imports from a floor above it, or is on none", () => {
  const { status, output } = check({
    "packages/channel-core/src/delivery/outbox.ts": `import type { Lane } from "../turns/lane.ts";`,
    "packages/channel-core/src/loose.ts": "",
  });
  expect(status).toBe(1);
  expect(output).toMatch(/outbox\.ts may not import \S+lane\.ts: turns is above delivery/);
  expect(output).toContain("loose.ts is on no floor");
});

it("fails on a library that reads the environment or handles a signal", () => {
  const { status, output } = check({
    "packages/adapter-a/src/reads.ts": "process.env.TOKEN;",
    "packages/adapter-a/src/imports.ts": `import { env } from "node:process";`,
    "packages/adapter-a/src/destructures.ts": "const { env } = process;",
    "packages/adapter-a/src/handles.ts": `process.once("SIGTERM", () => {});`,
  });
  expect(status).toBe(1);
  for (const name of ["reads", "imports", "destructures", "handles"]) {
    expect(output).toMatch(new RegExp(`src/${name}\\.ts\\S+ plugin`));
  }
});
