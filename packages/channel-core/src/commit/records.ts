import type { Json } from "@coffer/agent-registry";
import type { ChannelSettings } from "../settings/settings.ts";
import type { Draft } from "./draft.ts";

/** All of a channel's keyed records of one kind, held in memory. Each change shows once its draft is stored. */
export class Records<Value> {
  readonly #kind: string;
  readonly #values = new Map<string, Value>();

  constructor(kind: string) {
    this.#kind = kind;
  }

  async load({ store, name }: Pick<ChannelSettings, "store" | "name">): Promise<this> {
    for (const { key, value } of await store.records(name, this.#kind)) this.#values.set(key, value as Value);
    return this;
  }

  get(key: string): Value | undefined {
    return this.#values.get(key);
  }

  all(): Value[] {
    return [...this.#values.values()];
  }

  save(draft: Draft, key: string, value: Value): void {
    draft.add({ type: "record-saved", record: { kind: this.#kind, key, value: value as Json } });
    draft.afterCommit(() => this.#values.set(key, value));
  }

  remove(draft: Draft, key: string): void {
    draft.add({ type: "record-removed", kind: this.#kind, key });
    draft.afterCommit(() => this.#values.delete(key));
  }
}
