import type { AuditRecord } from "@coffer/audit-store";
import { stepsDigest } from "@coffer/channel-core/store";
import type { Verification } from "./client/types.ts";
import type { AdminApiOptions } from "./options.ts";

const BATCH = 500;

/**
 * Checks each turn's steps against the digest in the record of its end, and counts the turns that have any.
 * A turn that is gone is no fault, since transcripts expire and are erased while their records stay.
 */
export async function verifyTranscripts({
  audit,
  switchboard,
}: AdminApiOptions): Promise<Required<Pick<Verification, "transcripts" | "problem">>> {
  let transcripts = 0;

  async function check(endings: readonly AuditRecord[]): Promise<Verification["problem"]> {
    const ids = endings.map(({ details }) => String(details.turn_id));
    const turns = new Map(
      (await switchboard.store.turns({ ids, limit: BATCH })).map((turn) => [turn.id, turn]),
    );
    for (const { id, resource, details } of endings) {
      const turn = turns.get(String(details.turn_id));
      if (!turn) continue;
      const digest = details.steps_digest ?? undefined;
      if (stepsDigest(turn) !== digest) {
        const message = `The steps of turn ${turn.id} do not match the digest in record ${id}: the transcript was changed.`;
        return { id, resource, message };
      }
      if (digest !== undefined) transcripts++;
    }
    return null;
  }

  const endings: AuditRecord[] = [];
  for await (const record of audit.stream({ type: "CHANNEL_TURN_ENDED" })) {
    endings.push(record);
    if (endings.length < BATCH) continue;
    const problem = await check(endings.splice(0));
    if (problem) return { transcripts, problem };
  }
  const problem = await check(endings);
  return { transcripts, problem };
}
