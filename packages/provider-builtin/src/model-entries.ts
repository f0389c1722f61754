import { type ZodType, z } from "zod";

/** A model in the registry, with the keys that it has in the config. */
export interface ModelEntry {
  readonly api: "anthropic" | "openai" | "openai-compatible";
  /** The API's own name for the model. */
  readonly model: string;
  /** Required for `openai-compatible`. The others default to their vendor's. */
  readonly base_url?: string;
  readonly api_key?: string;
  /** The size of its context window. The history is cut to fit. */
  readonly context_tokens?: number;
}

/** Models under the names that `/model` offers. */
export type ModelEntries = Readonly<Record<string, ModelEntry>>;

const text = z.string().trim();

const entrySchema = z
  .strictObject({
    api: text.toLowerCase().pipe(z.enum(["anthropic", "openai", "openai-compatible"])),
    model: text.min(1),
    base_url: text
      .pipe(z.url({ protocol: /^https?$/, error: "must be a URL that starts with http:// or https://" }))
      .optional(),
    api_key: text.regex(/^[ -~]*$/, "must be the key alone, on one line").optional(),
    context_tokens: z.coerce.number().int().min(1024).optional(),
  })
  .refine((entry) => entry.api !== "openai-compatible" || entry.base_url !== undefined, {
    path: ["base_url"],
    error: "is required for an openai-compatible model, such as http://127.0.0.1:11434/v1 for Ollama",
  });

/** Checks the config's `models:` map. `api_key` is a secret, and no message repeats it. */
export const modelsSchema: ZodType<ModelEntries> = z
  .record(text.min(1), entrySchema)
  .superRefine((models, context) => {
    const seen = new Map<string, string>();
    for (const name of Object.keys(models)) {
      const twin = seen.get(name.toLowerCase());
      const message = `differs from "${twin}" only in letter case. Rename one of them`;
      if (twin) context.addIssue({ code: "custom", path: [name], message });
      seen.set(name.toLowerCase(), name);
    }
  });
