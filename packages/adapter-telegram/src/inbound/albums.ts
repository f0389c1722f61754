import type { AdapterHost, Envelope, Json } from "@coffer/channel-core";
import type { Arrival, Heard } from "./read-update.ts";

/** Telegram holds back the rest of an album for up to a day while nobody takes it. */
const KEPT_MS = 24 * 3600_000;

/**
 * In a group only one part of an album has the caption, which says whom the album is for, and for documents
 * that is the last. So an owner's parts are stored before they are confirmed, and each gets the caption's
 * verdict. Those that went unheeded are offered again when it comes, on any instance and after any restart.
 */
export async function completeAlbums(
  batch: readonly Arrival[],
  host: AdapterHost,
): Promise<readonly Arrival[]> {
  const albums = new Map<string, Heard[]>();
  for (const arrival of batch) {
    if (!("envelope" in arrival) || !arrival.album || arrival.envelope.chatKind !== "group") continue;
    const { chatId, senderId } = arrival.envelope;
    const prefix = `album:${chatId}:${senderId}:${arrival.album}:`;
    albums.set(prefix, [...(albums.get(prefix) ?? []), arrival]);
  }
  if (albums.size === 0) return batch;

  const paired = await host.pairedChats();
  const isOwners = ({ envelope: { chatId, senderId } }: Heard): boolean =>
    paired.some((chat) => chat.chatId === chatId && (chat.senderIds?.includes(senderId ?? "") ?? true));
  const replacements = new Map<Arrival, Heard[]>();
  await Promise.all(
    [...albums].map(async ([prefix, parts]) => {
      const earlier = parts.some(isOwners) ? await exchange(host, prefix, parts) : [];
      const addressed = isForBot([...earlier, ...parts]);
      const settle = (part: Heard): Heard => ({ ...part, envelope: { ...part.envelope, addressed } });
      const recalled = addressed && !isForBot(earlier) ? earlier : [];
      for (const part of parts)
        replacements.set(part, [...(part === parts[0] ? recalled : []), part].map(settle));
    }),
  );
  return batch.flatMap((arrival) => replacements.get(arrival) ?? arrival);
}

function isForBot(parts: readonly Heard[]): boolean {
  return parts.some((part) => part.envelope.addressed) && !parts.some((part) => part.forOther);
}

/** Stores these parts, and returns the album's others, oldest first. */
async function exchange({ state }: AdapterHost, prefix: string, parts: readonly Heard[]): Promise<Heard[]> {
  const fresh = new Map(parts.map((part) => [prefix + sortableId(part.envelope), part]));
  const [stored] = await Promise.all([
    state.entries(prefix),
    ...[...fresh].map(([key, part]) => state.set(key, part as unknown as Json, { ttlMs: KEPT_MS })),
  ]);
  return stored.filter(([key]) => !fresh.has(key)).map(([, part]) => part as unknown as Heard);
}

function sortableId({ messageId = "" }: Envelope): string {
  return messageId.slice(messageId.indexOf(":") + 1).padStart(12, "0");
}
