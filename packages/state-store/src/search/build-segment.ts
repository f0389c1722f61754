import type { Turn } from "@coffer/channel-core";
import { searchedText, splitLaneId } from "@coffer/channel-core/store";
import { type Kysely, sql } from "kysely";
import { isOpen } from "../net-effect.ts";
import type { Tables } from "../schema/tables.ts";
import { readTurns } from "../turn-page.ts";
import { PostingsWriter } from "./postings.ts";
import { SMALL_SPAN } from "./segments.ts";
import { eachTerm, label } from "./terms.ts";

// Short statements, so that commits get their turn on the embedded database.
const TURNS_PER_READ = 250;
const TERMS_PER_INSERT = 1000;
const BYTES_PER_INSERT = 500_000;

/** The terms of the turns in one segment, gathered in rising order of their places. */
class SegmentDraft {
  readonly postings: PostingsWriter;
  readonly open: number[] = [];
  readonly periods: ([number, number] | null)[];
  readonly #latest = new Map<string, number>();

  constructor(span: number) {
    this.postings = new PostingsWriter(span);
    this.periods = Array(span / SMALL_SPAN).fill(null);
  }

  add(place: number, turn: Turn): void {
    const stripe = Math.floor(place / SMALL_SPAN);
    const [earliest, latest] = this.periods[stripe] ?? [Infinity, -Infinity];
    this.periods[stripe] = [Math.min(earliest, turn.createdAt), Math.max(latest, turn.createdAt)];
    this.#latest.set(turn.conversationId, place);
    if (isOpen(turn.state)) {
      this.open.push(place);
      return;
    }
    const post = (term: number): void => this.postings.add(term, place);
    post(label("any"));
    post(label("channel", turn.channel));
    post(label("peer", splitLaneId(turn.laneId).peerId));
    post(label("conversation", turn.conversationId));
    post(label("state", turn.state));
    eachTerm(searchedText(turn), post);
  }

  finish(): void {
    for (const place of this.#latest.values()) this.postings.add(label("latest"), place);
  }
}

/** Indexes a range in which no more turns can begin. Searches see the segment only once it is whole. */
export async function buildSegment(db: Kysely<Tables>, start: number, span: number): Promise<void> {
  // It is listed before any turn is read, so that a deletion from now on marks it as stale.
  const { id } = await db
    .insertInto("coffer.search_segments")
    .values({ start, span } as Tables["coffer.search_segments"])
    .returning("id")
    .executeTakeFirstOrThrow();

  const draft = new SegmentDraft(span);
  for (let from = start; ; ) {
    const range = { from, to: start + span };
    const rows = await readTurns(db, {}, { range, rising: true, limit: TURNS_PER_READ });
    for (const { seq, turn } of rows) draft.add(seq - start, turn);
    const last = rows[TURNS_PER_READ - 1];
    if (!last) break;
    from = last.seq + 1;
  }
  draft.finish();

  const waiting = draft.postings.finish();
  for (let next = waiting.next(); !next.done; ) {
    const terms: number[] = [];
    const encoded: string[] = [];
    for (
      let bytes = 0;
      !next.done && bytes < BYTES_PER_INSERT && terms.length < TERMS_PER_INSERT;
      next = waiting.next()
    ) {
      const { term, stored } = next.value;
      terms.push(term);
      encoded.push(stored.toString("base64"));
      bytes += stored.length;
    }
    await sql`insert into coffer.search_terms
      select ${id}, term, decode(postings, 'base64')
      from unnest(${`{${terms.join()}}`}::text::integer[], string_to_array(${encoded.join()}, ',')) given (term, postings)`.execute(
      db,
    );
  }
  const summary = sql<never>`${JSON.stringify({ open: draft.open, periods: draft.periods })}`;
  await db.updateTable("coffer.search_segments").set({ summary }).where("id", "=", id).execute();
}
