import type * as z from "zod";
import type { Catalogue, Kind, PluginOf } from "../plugins/catalogue.ts";
import type { Mistakes } from "./mistakes.ts";
import { COMMON } from "./schema.ts";
import { stringsIn } from "./secrets.ts";
import { unknownChoice } from "./suggest.ts";
import { validate } from "./validate.ts";

/** One channel or agent, checked and ready to be built. */
export interface Entry<K extends Kind> {
  readonly name: string;
  readonly plugin: PluginOf<K>;
  /** The keys that every entry of its kind has. */
  readonly common: z.output<(typeof COMMON)[K]>;
  /** The keys of its own type. */
  readonly options: Record<string, unknown>;
  readonly secrets: readonly string[];
}

/** Checks `channels:` or `agents:`. Entries with mistakes are left out. */
export async function readEntries<K extends Kind>(
  kind: K,
  section: Readonly<Record<string, Record<string, unknown>>>,
  catalogue: Catalogue,
  mistakes: Mistakes,
): Promise<Entry<K>[]> {
  const commonSchema = COMMON[kind] as z.ZodType as z.ZodType<Entry<K>["common"]>;
  const commonKeys = Object.keys(COMMON[kind].shape);
  const entries: Entry<K>[] = [];
  const names = new Set<string>();

  for (const [name, value] of Object.entries(section)) {
    const path = [`${kind}s`, name];
    if (names.has(name.toLowerCase()))
      mistakes.add(path, `another ${kind} has this name. Letter case does not count.`);
    names.add(name.toLowerCase());

    const plugin = await catalogue.find(kind, String(value.type).trim());
    if (!plugin) {
      mistakes.add([...path, "type"], typeMistake(kind, value, catalogue.types(kind)));
      continue;
    }
    const written = (plugin.secrets ?? []).flatMap((key) => stringsIn(value[key]));
    mistakes.hide(written);
    const [shared, own] = split(value, commonKeys);
    const common = validate(commonSchema, shared, { path, mistakes });
    const options = validate(plugin.options, own, { path, mistakes, siblings: commonKeys });
    if (!common || !options) continue;
    const secrets = [
      ...written,
      ...(plugin.secrets ?? []).flatMap((key) => stringsIn(options[key])),
      ...(plugin.secretsIn?.(options) ?? []),
    ];
    entries.push({ name, plugin, common, options, secrets });
  }
  return entries;
}

function split(value: Record<string, unknown>, keys: readonly string[]): [object, object] {
  const pairs = Object.entries(value);
  return [
    Object.fromEntries(pairs.filter(([key]) => keys.includes(key))),
    Object.fromEntries(pairs.filter(([key]) => !keys.includes(key))),
  ];
}

function typeMistake(kind: Kind, { type }: Record<string, unknown>, types: readonly string[]): string {
  if (type === undefined || type === null) return `this key is required. Choose from: ${types.join(", ")}.`;
  return `${unknownChoice(`${kind} type`, String(type), types)} Others come from "plugins:".`;
}
