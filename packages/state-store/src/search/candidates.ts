import { splitLaneId } from "@coffer/channel-core/store";
import { type Kysely, sql } from "kysely";
import type { Tables } from "../schema/tables.ts";
import type { TurnFilter } from "../turn-page.ts";
import { intersect, placesIn, setBit, toBitmap } from "./postings.ts";
import { type Segment, SMALL_SPAN } from "./segments.ts";
import { eachTerm, label } from "./terms.ts";

/** Of a text's terms, so many are looked up, and the rarest of those are read. */
const MOST_TERMS = 32;
const RAREST_TERMS = 8;

/** What a turn has to have: all of the text's terms, and one label of each group. */
export interface Wanted {
  readonly terms: readonly number[];
  readonly labels: readonly (readonly number[])[];
  readonly since: number;
  readonly until: number;
}

export function wantedBy(filter: TurnFilter, foldedText: string): Wanted {
  const {
    channel,
    laneId,
    conversationId,
    peerIds,
    states,
    latest,
    since = -Infinity,
    until = Infinity,
  } = filter;
  const terms = new Set<number>();
  eachTerm(foldedText, (term) => terms.add(term));
  const labels = [
    channel !== undefined && [label("channel", channel)],
    laneId !== undefined && [label("peer", splitLaneId(laneId).peerId)],
    conversationId !== undefined && [label("conversation", conversationId)],
    peerIds?.map((id) => label("peer", id)),
    states?.map((state) => label("state", state)),
    latest && [label("latest")],
  ].filter((group) => Array.isArray(group));
  if (terms.size + labels.length === 0) labels.push([label("any")]);
  // The highest numbers stand for the longest runs of characters, which say the most.
  return { terms: [...terms].sort((a, b) => b - a).slice(0, MOST_TERMS), labels, since, until };
}

export function isInPeriod(
  period: Segment["periods"][number] | undefined,
  { since, until }: Wanted,
): boolean {
  return !!period && period[1] >= since && period[0] < until;
}

interface Row {
  readonly id: number;
  readonly term: number | null;
  readonly postings: string | null;
  readonly is_label: boolean | null;
}

/**
 * For each segment, what gives the `seq` of its turns that may match, in rising order.
 * A segment that has been replaced since it was listed is left out.
 */
export async function candidatesIn(
  db: Kysely<Tables>,
  segments: readonly Segment[],
  wanted: Wanted,
): Promise<Map<number, () => number[]>> {
  const { terms, labels } = wanted;
  const { rows } = await sql<Row>`
    select id, term, encode(postings, 'base64') as postings, is_label from coffer.search_segments left join lateral (
      (select term, postings, false as is_label from (
        select term, postings, count(*) over () as found from coffer.search_terms
        where segment = id and term = any(${terms}::integer[])) known
      where found = ${terms.length} order by octet_length(postings), term desc limit ${sql.lit(RAREST_TERMS)})
      union all
      select term, postings, true from coffer.search_terms
      where segment = id and term = any(${labels.flat()}::integer[])
    ) terms on true
    where id = any(${segments.map(({ id }) => id)}::bigint[])`.execute(db);

  const found = new Map<number, () => number[]>();
  for (const segment of segments) {
    const own = rows.filter(({ id }) => id === segment.id);
    if (own.length > 0) found.set(segment.id, () => combine(segment, own, wanted));
  }
  return found;
}

function combine({ start, span, open, periods }: Segment, rows: readonly Row[], wanted: Wanted): number[] {
  const ofText = rows.filter(({ is_label }) => is_label === false).map((row) => [row]);
  const groups = [
    ...(wanted.terms.length > 0 && ofText.length === 0 ? [[]] : ofText),
    ...wanted.labels.map((group) => rows.filter(({ term }) => term !== null && group.includes(term))),
  ];
  const decode = ({ postings }: Row): Buffer => Buffer.from(postings ?? "", "base64");
  const bitmap = groups.map((group) => toBitmap(group.map(decode), span)).reduce(intersect);
  // What these turns would come to say was not known when the segment was built.
  for (const place of open) setBit(bitmap, place);
  return placesIn(bitmap)
    .filter((place) => isInPeriod(periods[Math.floor(place / SMALL_SPAN)], wanted))
    .map((place) => start + place);
}
