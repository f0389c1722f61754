import { configJsonSchema } from "../config/json-schema.ts";
import { loadConfig } from "../config/load-config.ts";
import { locateHome } from "../home/home.ts";
import { readVariables } from "../home/variables.ts";
import { Catalogue } from "../plugins/catalogue.ts";
import { printJson } from "../terminal/output.ts";

/** It covers the config's plugins too. A config with mistakes, which needs it most, gets the built-in types. */
export async function schema(): Promise<void> {
  const home = locateHome();
  const config = await loadConfig(home, readVariables(home)).catch(() => undefined);
  await printJson(await configJsonSchema(config?.catalogue ?? new Catalogue({}, {})));
}
