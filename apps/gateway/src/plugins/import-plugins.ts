import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve as resolvePath } from "node:path";
import { pathToFileURL } from "node:url";
import { errorMessage } from "@coffer/agent-registry";
import type { CommandPlugin } from "@coffer/channel-core";
import { resolve as resolveImport } from "import-meta-resolve";
import { expandTilde, type Home } from "../home/home.ts";
import { checkPlugin, invalidPlugin, type Plugin } from "./check-plugin.ts";

/** Imports one entry of `plugins:`, whose default export is a plugin or a list of them. */
export async function importPlugins(specifier: string, home: Home): Promise<(Plugin | CommandPlugin)[]> {
  const url = /^[./~]/.test(specifier) ? locatePath(specifier, home) : locatePackage(specifier, home);
  let exported: unknown;
  try {
    const { default: given } = await import(url);
    // Compiled to CommonJS, a module has its default export one level down.
    exported = given?.__esModule ? given.default : given;
  } catch (error) {
    throw invalidPlugin(`${specifier} failed to load: ${errorMessage(error).split("\n")[0]}`);
  }
  const plugins = [exported].flat();
  return (plugins.length > 0 ? plugins : [undefined]).map((plugin) => checkPlugin(plugin, specifier));
}

function locatePath(specifier: string, home: Home): string {
  const path = resolvePath(home.root, expandTilde(specifier));
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw invalidPlugin(`there is no plugin at ${path}. A relative path starts from ${home.root}.`);
  if (!stats.isDirectory()) return pathToFileURL(path).href;

  const manifest = join(path, "package.json");
  const {
    name,
    exports,
    main = "index.js",
  } = existsSync(manifest) ? JSON.parse(readFileSync(manifest, "utf8")) : {};
  // A package that has `exports` can import itself by name.
  return exports ? resolveImport(name, pathToFileURL(manifest).href) : pathToFileURL(join(path, main)).href;
}

/** Looks in the home, beside the gateway, and among global packages. */
function locatePackage(name: string, home: Home): string {
  const { npm_config_prefix, NPM_CONFIG_PREFIX } = process.env;
  const prefix = npm_config_prefix || NPM_CONFIG_PREFIX || join(dirname(process.execPath), "..");
  const globalModules = join(prefix, "lib", "node_modules");
  for (const parent of [
    pathToFileURL(home.config).href,
    import.meta.url,
    pathToFileURL(globalModules).href,
  ]) {
    try {
      return resolveImport(name, parent);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw error;
    }
  }
  throw invalidPlugin(
    `the package ${name} is not installed. Run: npm install --prefix ${home.root} ${name}  (a path must begin with "./" or "/")`,
  );
}
