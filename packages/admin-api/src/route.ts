import { readBounded } from "@coffer/agent-registry";
import { CofferError } from "@coffer/channel-core";
import type { Context } from "hono";
import { z } from "zod";

const MIB = 1024 * 1024;
const MAX_JSON_BYTES = MIB;

/**
 * Who may call a route.
 * - `probe`: anyone, under any host name;
 * - `open`: anyone, under a known host name;
 * - `operator`: the admin token or a console session;
 * - `token`: the admin token alone.
 */
export type Access = "probe" | "open" | "operator" | "token";

/** A route as the OpenAPI description sees it. */
export interface RouteShape {
  readonly method: "GET" | "POST" | "DELETE";
  readonly path: string;
  readonly summary: string;
  /** `operator` unless set. */
  readonly access?: Access;
  readonly query?: z.ZodObject;
  /** The optional headers that the handler reads, each with its description. */
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: z.ZodType;
  /** The body is bytes, which the handler reads. */
  readonly upload?: boolean;
  readonly answer?: z.ZodType;
  /** The media types of the answer. JSON unless set. */
  readonly media?: readonly string[];
}

/** A route, ready to be mounted. */
export interface Route extends RouteShape {
  respond(context: Context): Promise<Response>;
}

interface Call<Query, Body> {
  readonly query: Query;
  readonly body: Body;
  param(name: string): string;
  readonly request: Request;
}

/** Joins a route's schemas to its handler, which gets checked input and must return the stated answer. */
export function route<
  Query extends z.ZodObject,
  Body extends z.ZodType,
  Answer extends z.ZodType = z.ZodNever,
>(
  shape: RouteShape & { readonly query?: Query; readonly body?: Body; readonly answer?: Answer },
  handle: (
    call: Call<z.output<Query>, z.output<Body>>,
  ) => NoInfer<z.output<Answer>> | Response | Promise<NoInfer<z.output<Answer>> | Response>,
): Route {
  // An action must not run without an option that was put in the query by mistake.
  const query = shape.query ?? (shape.method === "GET" ? undefined : z.strictObject({}));
  return {
    ...shape,
    async respond({ req }) {
      const answer = await handle({
        query: (query && check(query, readQuery(req.queries()), "query")) as z.output<Query>,
        body: (shape.body && check(shape.body, await readJson(req.raw), "body")) as z.output<Body>,
        param: (name) => req.param(name) ?? "",
        request: req.raw,
      });
      return answer instanceof Response ? answer : Response.json(answer);
    },
  };
}

/** The whole body, or `TOO_LARGE` as soon as it is known to pass the limit. */
export async function readBytes(request: Request, limit: number): Promise<Uint8Array> {
  const tooLarge = (): CofferError =>
    new CofferError("TOO_LARGE", `The request's body is over ${limit / MIB} MiB. Send less.`);
  if (Number(request.headers.get("content-length")) > limit) throw tooLarge();
  // Cancelling would close the connection before the refusal is sent.
  const bytes = await readBounded(request.body?.values({ preventCancel: true }) ?? [], limit);
  if (!bytes) throw tooLarge();
  return bytes;
}

// The content type is not looked at: `curl -d` sends the wrong one, and no browser adds the token by itself.
async function readJson(request: Request): Promise<unknown> {
  const text = new TextDecoder().decode(await readBytes(request, MAX_JSON_BYTES));
  try {
    return text.trim() ? JSON.parse(text) : {};
  } catch {
    throw new CofferError(
      "INVALID_REQUEST",
      "The request's body is not valid JSON. Check its quotes and commas.",
    );
  }
}

function readQuery(values: Record<string, string[] | undefined>): Record<string, string | undefined> {
  const repeated = Object.entries(values).find(([, all = []]) => all.length > 1);
  if (repeated)
    throw new CofferError("INVALID_REQUEST", `The query has "${repeated[0]}" twice. Give it once.`);
  // An empty value is a form field or a shell variable that was left blank.
  return Object.fromEntries(Object.entries(values).map(([key, all]) => [key, all?.[0] || undefined]));
}

function check(schema: z.ZodType, input: unknown, part: "query" | "body"): unknown {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const problems = result.error.issues.slice(0, 3).map((issue) => {
    if (issue.path.length > 0) return `${z.core.toDotPath(issue.path)}: ${issue.message}`;
    const keys = schema instanceof z.ZodObject ? Object.keys(schema.shape).join(", ") : "";
    return `${issue.message.slice(0, 200)} (it takes ${keys || "no keys"})`;
  });
  throw new CofferError("INVALID_REQUEST", `The request's ${part} is not valid. ${problems.join("; ")}.`);
}
