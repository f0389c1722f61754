import type { Page, Turn } from "@coffer/channel-core";
import { foldText, searchedText } from "@coffer/channel-core/store";
import type { Kysely } from "kysely";
import { NIL_UUID, UUID } from "../history-page.ts";
import type { Tables } from "../schema/tables.ts";
import { type Range, readTurns, type TurnFilter } from "../turn-page.ts";
import { candidatesIn, isInPeriod, type Wanted, wantedBy } from "./candidates.ts";
import { readSegments, type Segment } from "./segments.ts";

// Each step is twice the one before, so a common word costs little and a rare one takes few round trips.
const FIRST_SEGMENTS = 2;
const MOST_SEGMENTS = 32;
const MOST_TURNS = 1000;

/** A page of turns by filters that only the search index makes quick. */
export async function searchTurns(
  db: Kysely<Tables>,
  filter: TurnFilter,
  text: string,
  page: Page,
): Promise<Turn[]> {
  const folded = foldText(text).trim();
  const rising = page.after !== undefined;
  const [bounds, segments] = await Promise.all([boundsOf(db, page), readSegments(db)]);
  if (!bounds) return [];
  const found: Turn[] = [];
  let size = Math.min(page.limit, MOST_TURNS);

  /** Gives the last `seq` that it read, if there may be more. */
  async function check(among: { range: Range } | { seqs: number[] }): Promise<number | undefined> {
    const limit = size;
    size = Math.min(size * 2, MOST_TURNS);
    const rows = await readTurns(db, filter, { ...among, rising, limit });
    for (const { turn } of rows) if (!folded || searchedText(turn).includes(folded)) found.push(turn);
    return rows[limit - 1]?.seq;
  }

  const isShort = (): boolean => found.length < page.limit;
  const wanted = wantedBy(filter, folded);
  for await (const among of placesToLook(db, segments, wanted, bounds, rising, () => size)) {
    if (Array.isArray(among)) {
      for (let at = 0; at < among.length && isShort(); ) {
        const seqs = among.slice(at, at + size);
        at += seqs.length;
        await check({ seqs });
      }
    } else {
      for (let range = among; isShort(); ) {
        const last = await check({ range });
        if (last === undefined) break;
        range = rising ? { ...range, from: last + 1 } : { ...range, to: last };
      }
    }
    if (!isShort()) break;
  }
  const turns = found.slice(0, page.limit);
  return rising ? turns.reverse() : turns;
}

/** Undefined if the page is to start at a turn that does not exist. */
async function boundsOf(db: Kysely<Tables>, { after, before }: Page): Promise<Range | undefined> {
  const seqOf = async (id: string): Promise<number | undefined> => {
    if (!UUID.test(id)) return undefined;
    return (await db.selectFrom("coffer.turns").select("seq").where("id", "=", id).executeTakeFirst())?.seq;
  };
  const from = after === undefined || after === NIL_UUID ? 0 : await seqOf(after);
  const to = before === undefined ? Number.MAX_SAFE_INTEGER : await seqOf(before);
  return from === undefined || to === undefined ? undefined : { from: from + 1, to };
}

/** In the order of the page: the candidates that segments name, and the ranges that have to be read whole. */
async function* placesToLook(
  db: Kysely<Tables>,
  segments: readonly Segment[],
  wanted: Wanted,
  bounds: Range,
  rising: boolean,
  worthReading: () => number,
): AsyncGenerator<Range | number[]> {
  const parts: (Range & { readonly segment?: Segment })[] = [];
  const addPart = (from: number, to: number, segment?: Segment): void => {
    const part = { from: Math.max(from, bounds.from), to: Math.min(to, bounds.to), segment };
    if (part.from < part.to) parts.push(part);
  };
  let covered = 0;
  for (const segment of segments) {
    addPart(covered, segment.start);
    covered = segment.start + segment.span;
    if (segment.periods.some((period) => isInPeriod(period, wanted)))
      addPart(segment.start, covered, segment);
  }
  addPart(covered, bounds.to);
  if (!rising) parts.reverse();

  for (let count = FIRST_SEGMENTS; parts.length > 0; count = Math.min(count * 2, MOST_SEGMENTS)) {
    const batch = parts.splice(0, count);
    const indexed = batch.flatMap(({ segment }) => segment ?? []);
    const candidates = indexed.length > 0 ? await candidatesIn(db, indexed, wanted) : undefined;
    let seqs: number[] = [];
    for (const { segment, from, to } of batch) {
      const own =
        segment &&
        candidates
          ?.get(segment.id)?.()
          .filter((seq) => seq >= from && seq < to);
      if (own) seqs = seqs.concat(rising ? own : own.reverse());
      if (own && seqs.length < worthReading()) continue;
      yield seqs;
      seqs = [];
      if (!own) yield { from, to };
    }
    yield seqs;
  }
}
