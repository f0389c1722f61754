import { z } from "zod";

// The parts that Coffer reads of what `codex app-server generate-ts --experimental` describes.

/** A response, a notification or a request. The server's ids overlap ours: a request is told by its method. */
export const envelope = z.object({
  id: z.union([z.string(), z.number()]).optional(),
  method: z.string().optional(),
  params: z.looseObject({ threadId: z.string().nullish() }).nullish(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
});

export const initialized = z.object({ userAgent: z.string(), codexHome: z.string().optional() });

export const executed = z.object({ exitCode: z.number(), stdout: z.string(), stderr: z.string() });

const turnError = z.object({
  message: z.string(),
  additionalDetails: z.string().nullish(),
  codexErrorInfo: z.unknown().optional(),
});

export const turnEvent = z.object({
  turn: z.object({ id: z.string(), status: z.string(), error: turnError.nullish() }),
});

export const errorEvent = z.object({ error: turnError, willRetry: z.boolean() });

export const rerouted = z.object({ fromModel: z.string(), toModel: z.string() });

const tokens = z.object({ inputTokens: z.number(), outputTokens: z.number() });

export const tokenUsage = z.object({
  turnId: z.string(),
  tokenUsage: z.object({
    total: tokens,
    last: tokens.extend({ totalTokens: z.number() }),
    modelContextWindow: z.number().nullish(),
  }),
});

const limit = z.object({
  usedPercent: z.number(),
  windowDurationMins: z.number().nullish(),
  /** In seconds since 1970. */
  resetsAt: z.number().nullish(),
});

export const rateLimits = z.object({
  rateLimits: z.object({
    limitId: z.string().nullish(),
    primary: limit.nullish(),
    secondary: limit.nullish(),
  }),
});

export const hookRun = z.object({
  run: z.object({
    eventName: z.string(),
    status: z.string(),
    entries: z.array(z.object({ text: z.string() })),
  }),
});

const change = z.object({
  path: z.string(),
  kind: z.object({ type: z.string(), move_path: z.string().nullish() }),
  /** A unified diff for an update, otherwise the file's content. */
  diff: z.string(),
});

/** The fields of every kind of item, so that a new kind passes. */
const item = z.object({
  type: z.string(),
  id: z.string(),
  status: z.string().nullish(),
  text: z.string().nullish(),
  /** Of a user's message: the id that it was sent with. */
  clientId: z.string().nullish(),
  /** Of a drawing: the picture, in base64. */
  result: z.unknown().optional(),
  questions: z.array(z.object({ title: z.string(), options: z.array(z.string()).nullish() })).nullish(),
  command: z.string().nullish(),
  changes: z.array(change).nullish(),
  server: z.string().nullish(),
  tool: z.string().nullish(),
  query: z.string().nullish(),
  path: z.string().nullish(),
  kind: z.string().nullish(),
  model: z.string().nullish(),
  agentPath: z.string().nullish(),
  agentThreadId: z.string().nullish(),
  receiverThreadIds: z.array(z.string()).nullish(),
});

export const itemEvent = z.object({ item });

export const resolved = z.object({ requestId: z.union([z.string(), z.number()]) });

export const commandApproval = z.object({
  kind: z.string().default("command"),
  itemId: z.string(),
  command: z.string().nullish(),
  cwd: z.string().nullish(),
  reason: z.string().nullish(),
  networkApprovalContext: z.object({ host: z.string() }).nullish(),
  additionalPermissions: z.unknown().optional(),
});

export const changeApproval = z.object({
  itemId: z.string(),
  reason: z.string().nullish(),
  grantRoot: z.string().nullish(),
});

export const permissionsApproval = z.object({
  reason: z.string().nullish(),
  permissions: z.record(z.string(), z.unknown()),
});

export const elicitation = z.object({
  serverName: z.string(),
  _meta: z
    .object({
      codex_approval_kind: z.string().optional(),
      tool_name: z.string().optional(),
      tool_params: z.unknown().optional(),
    })
    .nullish(),
});

export const userInput = z.object({
  questions: z.array(
    z.object({
      id: z.string(),
      question: z.string(),
      isSecret: z.boolean().optional(),
      options: z.array(z.object({ label: z.string(), description: z.string().optional() })).nullish(),
    }),
  ),
});

export const threadOpened = z.object({
  thread: z.object({ id: z.string() }),
  model: z.string(),
  activePermissionProfile: z.object({ id: z.string() }).nullish(),
});

/** The variables that a model provider or an MCP server names. */
const variableUser = z.object({
  enabled: z.boolean().nullish(),
  env_key: z.string().nullish(),
  bearer_token_env_var: z.string().nullish(),
  env_http_headers: z.record(z.string(), z.string()).nullish(),
  env_vars: z.array(z.union([z.string(), z.object({ name: z.string() })])).nullish(),
});

export const configuration = z.object({
  config: z.object({
    model: z.string().nullish(),
    model_reasoning_effort: z.string().nullish(),
    plan_mode_reasoning_effort: z.string().nullish(),
    developer_instructions: z.string().nullish(),
    model_provider: z.string().nullish(),
    model_providers: z.record(z.string(), variableUser).nullish(),
    mcp_servers: z.record(z.string(), variableUser).nullish(),
    shell_environment_policy: z
      .object({ include_only: z.array(z.string()).nullish(), filters: z.unknown().optional() })
      .nullish(),
  }),
});

const login = z.object({ type: z.string(), email: z.string().nullish() });

export const account = z.object({ account: login.nullish(), requiresOpenaiAuth: z.boolean() });

export const models = z.object({ data: z.array(z.object({ model: z.string(), isDefault: z.boolean() })) });

const skill = z.object({
  name: z.string(),
  description: z.string(),
  path: z.string(),
  scope: z.string(),
  enabled: z.boolean(),
});

export const skillList = z.object({ data: z.array(z.object({ skills: z.array(skill) })) });

const storedThread = z.object({ id: z.string(), name: z.string().nullish(), preview: z.string() });

export const threadList = z.object({ data: z.array(storedThread) });

export const threadRead = z.object({ thread: storedThread });

export function textInput(text: string): object {
  return { type: "text", text, text_elements: [] };
}

export type InstalledSkill = z.infer<typeof skill>;
export type Account = z.infer<typeof login>;
export type Change = z.infer<typeof change>;
export type CommandApproval = z.infer<typeof commandApproval>;
export type Configuration = z.infer<typeof configuration>["config"];
export type Item = z.infer<typeof item>;
export type Questions = NonNullable<Item["questions"]>;
export type Tokens = z.infer<typeof tokens>;
export type TokenUsage = z.infer<typeof tokenUsage>;
export type TurnError = z.infer<typeof turnError>;
export type TurnState = z.infer<typeof turnEvent>["turn"];
