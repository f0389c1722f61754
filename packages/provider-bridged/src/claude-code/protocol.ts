import { z } from "zod";

const count = z.number().default(0);

const block = z.object({
  type: z.string(),
  text: z.string().optional(),
  id: z.string().optional(),
  name: z.string().optional(),
  input: z.record(z.string(), z.unknown()).optional(),
  tool_use_id: z.string().optional(),
  is_error: z.boolean().nullish(),
});

const tokens = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
});

/** What the model said, or what its tools returned. */
export const speech = z.object({
  message: z.object({
    content: z.union([z.array(block), z.string()]),
    usage: tokens.optional().catch(undefined),
  }),
  /** Set on a sub-agent's messages. */
  parent_tool_use_id: z.string().nullish(),
  /** Set when the text is the CLI's report of a failed request. */
  error: z.string().nullish(),
});

/** Tokens by model, since the session began. */
export const modelUsage = z.record(
  z.string(),
  z.object({
    inputTokens: count,
    outputTokens: count,
    cacheReadInputTokens: count,
    cacheCreationInputTokens: count,
    costUSD: count,
    contextWindow: count,
  }),
);

export const result = z.object({
  // A failed request still has the subtype "success".
  is_error: z.boolean().default(false),
  result: z.string().nullish(),
  errors: z.array(z.string()).default([]),
  /** Set on a turn that no message of ours began. */
  origin: z.unknown().optional(),
  api_error_status: z.number().nullish(),
  num_turns: count,
  usage: tokens.prefault({}),
  modelUsage: modelUsage.default({}),
});

export const lifecycle = z.object({ command_uuid: z.string(), state: z.string() });

export const init = z.object({ session_id: z.string(), model: z.string().optional() });

export const status = z.object({ status: z.string().nullish(), permissionMode: z.string().optional() });

export const information = z.object({
  content: z.string().optional(),
  prevent_continuation: z.boolean().optional(),
  prompt_submit_outcome: z.object({ reason: z.string().optional() }).optional(),
});

export const compaction = z.object({ compact_metadata: z.object({ post_tokens: count }).optional() });

/** `resetsAt` is in seconds. */
const window = z.object({ utilization: z.number().nullish(), resetsAt: z.number().nullish() });

export const rateLimit = z.object({
  rate_limit_info: window.extend({
    rateLimitType: z.string().nullish(),
    unifiedWindows: z.record(z.string(), window.optional().catch(undefined)).nullish(),
  }),
});

const command = z.object({
  name: z.string(),
  description: z.string().default(""),
  menuDescription: z.string().optional(),
  aliases: z.array(z.string()).default([]),
  builtin: z.boolean().default(false),
});

export const apiRetry = z.object({ error_status: z.number().nullish(), error: z.string().nullish() });

export const modelFallback = z.object({ original_model: z.string(), fallback_model: z.string() });

export const backgroundTasks = z.object({
  tasks: z.array(z.object({ description: z.string().default(""), ambient: z.boolean().optional() })),
});

export const controlRequest = z.object({
  request_id: z.string(),
  request: z.looseObject({ subtype: z.string() }),
});

export const controlCancel = z.object({ request_id: z.string() });

export const controlResponse = z.object({
  response: z.object({
    request_id: z.string(),
    response: z.unknown().optional(),
    error: z.string().optional(),
  }),
});

export const hookCallback = z.object({
  input: z.object({
    hook_event_name: z.string(),
    session_id: z.string(),
    transcript_path: z.string(),
    cwd: z.string(),
    permission_mode: z.string().optional(),
    /** Set within a sub-agent. */
    agent_id: z.string().optional(),
    tool_name: z.string().optional(),
    tool_input: z.record(z.string(), z.unknown()).default({}),
    tool_use_id: z.string().optional(),
  }),
});

export const toolRequest = z.object({
  tool_use_id: z.string().optional(),
  tool_name: z.string(),
  input: z.record(z.string(), z.unknown()),
  decision_reason: z.string().nullish(),
  decision_reason_type: z.string().nullish(),
  matched_ask_rule: z.unknown().optional(),
  requires_user_interaction: z.boolean().nullish(),
});

/** Whether a person must see each such request, by the tool's nature or the operator's own rule. */
export function mustBeSeen(call: ToolRequest): boolean {
  return Boolean(
    call.requires_user_interaction || call.matched_ask_rule || call.decision_reason_type === "rule",
  );
}

export const initialized = z.object({
  claude_code_version: z.string().optional(),
  sandbox_enabled: z.boolean().optional(),
  models: z
    .array(z.object({ value: z.string(), supportedEffortLevels: z.array(z.string()).default([]) }))
    .default([]),
  commands: z.array(command).default([]),
  account: z
    .object({
      tokenSource: z.string().optional(),
      apiKeySource: z.string().optional(),
      subscriptionType: z.string().optional(),
      apiProvider: z.string().optional(),
    })
    .default({}),
});

export const settings = z.object({
  effective: z.object({
    model: z.string().optional(),
    sandbox: z.object({ excludedCommands: z.array(z.string()).optional() }).optional(),
    env: z.object({ ANTHROPIC_MODEL: z.string().optional() }).optional(),
    modelSettings: z.record(z.string(), z.object({ effortLevel: z.string().optional() })).catch({}),
  }),
  applied: z.object({ model: z.string() }).catch({ model: "" }),
});

export const sessionUsage = z.object({ session: z.object({ model_usage: modelUsage }) });

/** Any line from the CLI. Kinds that are not known are ignored: every release adds some. */
export interface Message {
  readonly type?: unknown;
  readonly subtype?: unknown;
}

export type Command = z.infer<typeof command>;
export type RateLimits = z.infer<typeof rateLimit>["rate_limit_info"];
export type Tokens = z.infer<typeof tokens>;
export type ControlRequest = z.infer<typeof controlRequest>;
export type HookInput = z.infer<typeof hookCallback>["input"];
export type Initialized = z.infer<typeof initialized>;
export type Lifecycle = z.infer<typeof lifecycle>;
export type ModelUsage = z.infer<typeof modelUsage>;
export type Result = z.infer<typeof result>;
export type Speech = z.infer<typeof speech>;
export type ToolRequest = z.infer<typeof toolRequest>;
