import { z } from "zod";
import type { RouteShape } from "./route.ts";
import { failure } from "./schemas/answers.ts";

const PARAMETER = /:(\w+)/g;

/** Describes the routes in OpenAPI 3.1, from the schemas that they run on. */
export function describeRoutes(routes: readonly RouteShape[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = route.path.replace(PARAMETER, "{$1}");
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: describeRoute(route) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Coffer admin API", version: "1" },
    // Relative to this document, so it holds wherever the app is mounted.
    servers: [{ url: ".." }],
    security: [{ bearer: [] }],
    paths,
    components: {
      securitySchemes: { bearer: { type: "http", scheme: "bearer" } },
      responses: {
        Failure: { description: "A refusal or a failure.", content: content("application/json", failure) },
      },
    },
  };
}

function describeRoute(route: RouteShape): object {
  const query = route.query && jsonSchema(route.query, "input");
  const [media = "application/json", ...otherMedia] = route.media ?? [];
  return {
    summary: route.summary,
    security: route.access === "probe" || route.access === "open" ? [] : undefined,
    parameters: [
      ...[...route.path.matchAll(PARAMETER)].map(([, name]) => ({
        name,
        in: "path",
        required: true,
        schema: { type: "string" },
      })),
      ...Object.entries(query?.properties ?? {}).map(([name, schema]) => ({
        name,
        in: "query",
        required: query?.required?.includes(name) ?? false,
        schema,
      })),
      ...Object.entries(route.headers ?? {}).map(([name, description]) => ({
        name,
        in: "header",
        description,
        schema: { type: "string" },
      })),
    ],
    requestBody: describeBody(route),
    responses: {
      200: {
        description: "Success.",
        content: Object.assign(content(media, route.answer), ...otherMedia.map((other) => content(other))),
      },
      default: { $ref: "#/components/responses/Failure" },
    },
  };
}

function describeBody({ body, upload }: RouteShape): object | undefined {
  if (upload) return { required: true, content: content("application/octet-stream") };
  return (
    body && { required: !body.safeParse({}).success, content: content("application/json", body, "input") }
  );
}

function content(media: string, schema?: z.ZodType, io: "input" | "output" = "output"): object {
  return { [media]: schema ? { schema: jsonSchema(schema, io) } : {} };
}

function jsonSchema(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.JSONSchema {
  const { $schema: _, ...described } = z.toJSONSchema(schema, { io });
  return described;
}
