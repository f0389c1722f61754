import { CofferError } from "@coffer/agent-registry";
import { type ZodType, z } from "zod";

/** An MCP server, with the keys that it has in the config. It has either a `command` or a `url`. */
export interface McpServerEntry {
  readonly command?: string;
  readonly args?: readonly string[];
  /** Added to the few variables that the command inherits. */
  readonly env?: Readonly<Record<string, string>>;
  /** A Streamable HTTP endpoint. */
  readonly url?: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** Lets members call its tools as owners do. Otherwise each of their calls needs an owner. */
  readonly members?: boolean;
}

/** MCP servers by name. A model sees their tools as `mcp__NAME__TOOL`. */
export type McpServerEntries = Readonly<Record<string, McpServerEntry>>;

const SECRET_NAME =
  /(key|token|secret|passw(or)?d|passphrase|credentials?|authorization|cookie|\b(auth|pat|pass)|_(auth|pat|pass))$/i;
/** Shorter values are placeholders or switches, and hiding them would garble other text. */
const SHORTEST_SECRET = 8;

const scalar = z
  .union([z.string(), z.number(), z.boolean()], { error: "needs a value, such as a word or a number" })
  .transform(String);
const oneLine = z
  .string()
  .trim()
  .regex(/^[ -~]*$/, "must be plain ASCII on one line");

const entrySchema = z
  .strictObject({
    command: z.string().trim().min(1).optional(),
    args: z.array(scalar).optional(),
    env: z.record(z.string(), scalar).optional(),
    url: z
      .string()
      .trim()
      .pipe(z.url({ protocol: /^https?$/, error: "must be a URL that starts with http:// or https://" }))
      .refine(
        (url) => !/^\w+:\/\/[^/?#]*@/.test(url),
        "cannot hold a login. Put it in headers, as Authorization",
      )
      .optional(),
    headers: z.record(z.string(), scalar.pipe(oneLine)).optional(),
    members: z.boolean().optional(),
  })
  .superRefine((entry, context) => {
    const refuse = (message: string, ...path: string[]) =>
      context.addIssue({ code: "custom", message, path });
    if ((entry.command === undefined) === (entry.url === undefined))
      return refuse('needs either a "command" or a "url", and not both');
    const [kind, others] = entry.url ? ["command", ["args", "env"] as const] : ["url", ["headers"] as const];
    for (const key of others) if (entry[key]) refuse(`is only for a server with a "${kind}"`, key);
  });

export const mcpServersSchema: ZodType<McpServerEntries> = z
  .record(z.string(), entrySchema)
  .superRefine((servers, context) => {
    const message = 'needs a name of up to 32 letters, digits, "-" and single "_"';
    for (const name of Object.keys(servers)) {
      if (!/^(?!.*__)[\w-]{1,32}$/.test(name)) context.addIssue({ code: "custom", path: [name], message });
    }
  });

export function checkMcpServers(entries: McpServerEntries): McpServerEntries {
  const { data, error } = mcpServersSchema.safeParse(entries);
  if (data) return data;
  const faults = error.issues.map(({ path, message }) => `${["mcpServers", ...path].join(".")}: ${message}`);
  throw new CofferError("INVALID_OPTION", faults.join("\n"));
}

/** The values that neither a model nor a chat may see, longest first: whatever stands under a secret's name. */
export function mcpSecrets(servers: McpServerEntries = {}): string[] {
  return Object.values(servers)
    .flatMap(({ env = {}, headers = {}, args = [], url = "" }) => {
      const urls = [url, ...args, ...Object.values(env)].flatMap((text) =>
        URL.canParse(text) ? new URL(text) : [],
      );
      const flags = args.flatMap((arg, at) => {
        const [, name, value = args[at + 1]] = /^--([\w-]+)(?:=(.*))?$/s.exec(arg) ?? [];
        return name && value ? [[name, value] as const] : [];
      });
      const named = [
        ...Object.entries(env),
        ...Object.entries(headers),
        ...flags,
        ...urls.flatMap(({ searchParams }) => [...searchParams]),
      ];
      const values = named.filter(([name, value]) => SECRET_NAME.test(name) && !/^~?\/\w+\//.test(value));
      return [
        ...values.map(([, value]) => value.trim().replace(/^(Bearer|Basic|Token) +/i, "")),
        ...urls.map(({ password }) => password),
      ];
    })
    .filter((value) => value.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
}
