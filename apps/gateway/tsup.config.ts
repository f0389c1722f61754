import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { defineConfig, type Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

/** esbuild gives a CommonJS library that is imported on first use a default export only. Node also names them. */
function withNamedExports(libraries: RegExp): Plugin {
  return {
    name: "named-exports",
    setup(build) {
      build.onResolve({ filter: libraries }, ({ kind, path, importer, resolveDir }) => {
        if (kind !== "dynamic-import") return undefined;
        const contents = `export { ${Object.keys(createRequire(importer)(path))} } from "${path}";`;
        return { path, namespace: "named", pluginData: { resolveDir, contents } };
      });
      build.onLoad({ filter: /./, namespace: "named" }, ({ pluginData }) => pluginData);
    },
  };
}

/** Half of zod is translations of its messages, which every start would parse. */
const zodInEnglish: Plugin = {
  name: "zod-in-english",
  setup(build) {
    build.onLoad({ filter: /zod\/v4\/locales\/index\.js$/ }, () => ({
      contents: `export { default as en } from "./en.js";`,
    }));
  },
};

/** Coffer uses only the socket of Feishu's library. From its ES build, the other 6 MB can be left out. */
const feishuSocketOnly: Plugin = {
  name: "feishu-socket-only",
  setup(build) {
    build.onResolve({ filter: /^@larksuiteoapi\/node-sdk$/ }, ({ path, importer }) => ({
      path: createRequire(importer).resolve(`${path}/es/index.js`),
    }));
    // It looks for its own version beside itself, in a way that only CommonJS has.
    build.onLoad({ filter: /node-sdk[\\/]es[\\/]index\.js$/ }, ({ path }) => ({
      contents: `const __dirname = import.meta.dirname; ${readFileSync(path, "utf8")}`,
    }));
  },
};

export default defineConfig({
  entry: ["src/cli.ts"],
  format: "esm",
  target: "node20",
  removeNodeProtocol: false,
  clean: true,
  // For the test of what each config loads. It is not published.
  metafile: true,
  silent: true,
  // Bundled CommonJS libraries call `require`.
  banner: {
    js: `import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);`,
  },
  esbuildPlugins: [withNamedExports(/^(undici|https-proxy-agent)$/), zodInEnglish, feishuSocketOnly],
  esbuildOptions(options) {
    // From their sources, the packages split by file, so that a command loads only what it uses.
    options.conditions = ["@coffer/source", "module"];
    // V8 keeps every loaded source in memory, at two bytes a character if one comment is not Latin-1.
    options.minifyWhitespace = true;
    options.lineLimit = 200;
    // grammY's node-fetch only falls back on this copy of URL, whose import prints a deprecation warning.
    options.alias = { "whatwg-url": "node:url" };
  },
  async onSuccess() {
    cpSync("../console/dist", "dist/console", { recursive: true });
    const schema = execFileSync(process.execPath, ["dist/cli.js", "schema"], {
      env: { COFFER_HOME: "dist" },
    });
    writeFileSync("dist/config.schema.json", schema);
  },
});
