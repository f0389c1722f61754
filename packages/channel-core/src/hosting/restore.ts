import type { ChannelSettings } from "../settings/settings.ts";

/** When the store was last restored from a backup, or 0. It has forgotten whatever was done between the two. */
export async function restoredAt({ store, name }: Pick<ChannelSettings, "store" | "name">): Promise<number> {
  const [record] = await store.records(name, "restore", { key: "latest" });
  return Number(record?.value ?? 0);
}
