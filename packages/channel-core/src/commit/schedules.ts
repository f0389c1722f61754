import type { ChannelSettings } from "../settings/settings.ts";
import type { Schedule } from "../store/records.ts";
import type { Draft } from "./draft.ts";
import { Records } from "./records.ts";

export const byAge = (a: Schedule, b: Schedule): number =>
  a.createdAt - b.createdAt || (a.id < b.id ? -1 : 1);

/** A channel's schedules, as committed. */
export class Schedules {
  /** Told of each schedule once it is saved or removed. */
  onChange: (id: string) => void = () => {};
  readonly #records = new Records<Schedule>("schedule");
  readonly #idsByPeer = new Map<string, Set<string>>();

  async load(settings: Pick<ChannelSettings, "store" | "name">): Promise<this> {
    for (const schedule of (await this.#records.load(settings)).all()) this.#index(schedule);
    return this;
  }

  get(id: string): Schedule | undefined {
    return this.#records.get(id);
  }

  all(): Schedule[] {
    return this.#records.all();
  }

  /** Oldest first, which is how the chat numbers them. */
  of(peerId: string): Schedule[] {
    return [...(this.#idsByPeer.get(peerId) ?? [])].flatMap((id) => this.get(id) ?? []).sort(byAge);
  }

  count(peerId: string): number {
    return this.#idsByPeer.get(peerId)?.size ?? 0;
  }

  save(draft: Draft, schedule: Schedule): void {
    this.#records.save(draft, schedule.id, schedule);
    draft.afterCommit(() => {
      this.#index(schedule);
      this.onChange(schedule.id);
    });
  }

  /** With an `actor` it is audited. One that has run for the last time needs no record but that turn's. */
  remove(
    draft: Draft,
    { id, peerId }: Schedule,
    audit?: { readonly actor: string; readonly reason: string },
  ): void {
    this.#records.remove(draft, id);
    draft.afterCommit(() => {
      this.#idsByPeer.get(peerId)?.delete(id);
      this.onChange(id);
    });
    if (audit)
      draft.audit("CHANNEL_SCHEDULE_REMOVED", audit.actor, { schedule_id: id, reason: audit.reason });
  }

  #index({ id, peerId }: Schedule): void {
    this.#idsByPeer.set(peerId, (this.#idsByPeer.get(peerId) ?? new Set<string>()).add(id));
  }
}
