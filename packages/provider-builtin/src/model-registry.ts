import { CofferError, type Models } from "@coffer/agent-registry";
import { type ModelEntries, type ModelEntry, modelsSchema } from "./model-entries.ts";

const CONTEXT_TOKENS = { anthropic: 200_000, openai: 128_000, "openai-compatible": 32_000 };

export interface RegisteredModel extends ModelEntry {
  readonly name: string;
  readonly context_tokens: number;
}

export interface ModelRegistry extends Required<Omit<Models, "default">>, Pick<Models, "default"> {
  /** The named model or the default. It throws if that cannot be called. */
  require(name: string | undefined): RegisteredModel;
}

export function createModelRegistry(entries: ModelEntries, defaultName: string | undefined): ModelRegistry {
  const models = Object.entries(checked(entries)).map(
    ([name, entry]): RegisteredModel => ({
      ...entry,
      name,
      context_tokens: entry.context_tokens ?? CONTEXT_TOKENS[entry.api],
    }),
  );
  const names = models.map(({ name }) => name);

  function find(typed: string): RegisteredModel | undefined {
    const wanted = typed.trim().toLowerCase();
    const by = (key: "name" | "model") => models.find((model) => model[key].toLowerCase() === wanted);
    return by("name") ?? by("model");
  }

  const fallback = defaultName === undefined ? models[0] : find(defaultName);
  if (!fallback && models.length > 0) {
    const message = `The default model "${defaultName}" is not under models. Use one of: ${names.join(", ")}.`;
    throw new CofferError("UNKNOWN_MODEL", message);
  }

  return {
    default: fallback?.name,
    list: async () => names,
    resolve: (typed) => find(typed)?.name,
    require(name) {
      if (!fallback) {
        const remedy = "Add one under models, or set ANTHROPIC_API_KEY or OPENAI_API_KEY.";
        throw new CofferError("NO_MODELS", {
          en: `No model is configured. ${remedy}`,
          zh: "还没有配置模型。请管理员在 models 下添加，或设置 ANTHROPIC_API_KEY 或 OPENAI_API_KEY。",
        });
      }
      const model = name === undefined ? fallback : find(name);
      if (!model) {
        const remedy = `Choose another with /model: ${names.join(", ")}.`;
        throw new CofferError("UNKNOWN_MODEL", {
          en: `The model "${name}" is no longer configured. ${remedy}`,
          zh: `模型“${name}”已不在配置中。请用 /model 另选一个：${names.join("、")}。`,
        });
      }
      if (!model.api_key && !model.base_url) {
        const remedy = `Set models.${model.name}.api_key.`;
        throw new CofferError("MISSING_API_KEY", {
          en: `The model "${model.name}" has no API key. ${remedy}`,
          zh: `模型“${model.name}”没有 API 密钥。请管理员设置 models.${model.name}.api_key。`,
        });
      }
      return model;
    },
  };
}

function checked(entries: ModelEntries): ModelEntries {
  const { data, error } = modelsSchema.safeParse(entries);
  if (data) return data;
  const faults = error.issues.map(({ path, message }) => `${["models", ...path].join(".")}: ${message}`);
  throw new CofferError("INVALID_MODELS", faults.join("\n"));
}
