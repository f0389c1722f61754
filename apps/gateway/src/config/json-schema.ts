import { modelsSchema } from "@coffer/provider-builtin";
import type { Catalogue } from "../plugins/catalogue.ts";
import { agentSchema, channelSchema, settingsSchema } from "./schema.ts";
import { type Shape, shapeOf } from "./validate.ts";

const VARIABLE: Shape = { type: "string", pattern: "\\$\\{.+\\}" };

/** A JSON Schema of `config.yaml` for editors, made from the schemas that check it. */
export async function configJsonSchema(catalogue: Catalogue): Promise<Shape> {
  async function section(kind: "channel" | "agent", common: Shape): Promise<Shape> {
    const types: Shape[] = [];
    for (const type of catalogue.types(kind)) {
      const plugin = await catalogue.find(kind, type);
      const own = plugin ? shapeOf(plugin.options) : {};
      types.push({
        type: "object",
        properties: { ...common.properties, ...own.properties, type: { const: type } },
        required: ["type", ...(own.required ?? [])],
        additionalProperties: own.properties ? (own.additionalProperties ?? false) : true,
      });
    }
    return { type: "object", additionalProperties: { anyOf: types } };
  }

  const settings = shapeOf(settingsSchema);
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "Coffer's config.yaml",
    ...asWritten({
      ...settings,
      properties: {
        ...settings.properties,
        channels: await section("channel", shapeOf(channelSchema)),
        agents: await section("agent", shapeOf(agentSchema)),
        models: shapeOf(modelsSchema),
      },
    }),
  };
}

/** In the file, any value may be a variable, and text may look like a number. */
function asWritten(shape: Shape): Shape {
  const within = (inner: unknown): Shape | boolean =>
    typeof inner === "object" ? asWritten(inner as Shape) : (inner as boolean);
  const { description, properties, additionalProperties, items, anyOf, oneOf, ...rest } = shape;
  if (shape.enum || ["string", "integer", "number", "boolean"].includes(String(shape.type))) {
    const asNumber: Shape[] =
      shape.type === "string" && !shape.enum && !shape.format ? [{ type: "number" }] : [];
    return shape.const === undefined ? { description, anyOf: [rest, VARIABLE, ...asNumber] } : shape;
  }
  return {
    description,
    ...rest,
    properties:
      properties &&
      Object.fromEntries(Object.entries(properties).map(([key, inner]) => [key, within(inner)])),
    additionalProperties: within(additionalProperties),
    items: within(items),
    anyOf: (anyOf ?? oneOf)?.map(asWritten),
  };
}
