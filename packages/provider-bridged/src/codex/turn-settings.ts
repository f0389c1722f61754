import { isDeepStrictEqual } from "node:util";
import type { TurnRequest } from "@coffer/agent-registry";
import type { AppServer } from "./app-server.ts";
import type { OpenThread } from "./open-thread.ts";

/** What every model takes. Newer ones also take "max" and more. */
export const EFFORTS: readonly string[] = ["low", "medium", "high", "xhigh"];

type Choices = Pick<TurnRequest, "model" | "effort" | "planning">;

/** A thread's model, effort and mode. Each sticks to it, a bad one too, and outlasts a restart. */
export class TurnSettings {
  readonly #server: AppServer;
  readonly #thread: OpenThread;
  #applied: object | undefined;
  #planning = false;

  constructor(server: AppServer, thread: OpenThread) {
    this.#server = server;
    this.#thread = thread;
    if (!thread.resumed) this.#applied = this.#collaborationMode({ model: thread.model });
  }

  /** Sets them for the thread's next turns, and resolves to the model's name. */
  async apply(choices: Choices): Promise<string> {
    const { planning = false } = choices;
    const collaborationMode = this.#collaborationMode(choices);
    if (!isDeepStrictEqual(collaborationMode, this.#applied)) {
      // Codex's plan mode only tells the model to change nothing. The permissions hold it to that.
      const permissions = planning !== this.#planning && (await this.#thread.permissionsFor(planning));
      const threadId = this.#thread.id;
      await this.#server.request("thread/settings/update", { threadId, collaborationMode, ...permissions });
      this.#applied = collaborationMode;
      this.#planning = planning;
    }
    return collaborationMode.settings.model;
  }

  #collaborationMode({ model, effort, planning }: Choices) {
    const { config, defaultModel } = this.#thread;
    const configured = (planning && config.plan_mode_reasoning_effort) || config.model_reasoning_effort;
    return {
      mode: planning ? "plan" : "default",
      // Null stands for the model's own effort, and for the mode's own instructions.
      settings: {
        model: model ?? defaultModel,
        reasoning_effort: effort ?? configured ?? null,
        developer_instructions: null,
      },
    };
  }
}
