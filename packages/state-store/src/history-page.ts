import type { Page } from "@coffer/channel-core";
import { type Expression, type Kysely, type SelectQueryBuilder, type SqlBool, sql } from "kysely";
import type { Tables } from "./schema/tables.ts";

export const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
export const NIL_UUID = "00000000-0000-0000-0000-000000000000";

type History = "coffer.conversations" | "coffer.turns";
type Condition = Expression<SqlBool> | false;

interface Search {
  /** From the most selective column to the least. The first that has a value picks the index. */
  readonly keys: Readonly<Record<string, string | readonly string[] | undefined>>;
  readonly filters: readonly Condition[];
  /** What the filters imply that leads to a smaller table or a partial index. */
  readonly hints?: readonly Condition[];
}

/** A page of a history, newest first unless it is `rising`. With no key, the channels' pages are merged. */
export function historyPage<Table extends History>(
  db: Kysely<Tables>,
  table: Table,
  { keys, filters, hints = [] }: Search,
  { before, after, limit, rising }: Page & { readonly rising: boolean },
): SelectQueryBuilder<Tables, never, Tables[Table]> {
  const history = db.selectFrom(table as History);
  const direction = rising ? "asc" : "desc";
  const page = history
    .selectAll()
    .where((eb) => {
      const all = (conditions: readonly Condition[]): Expression<SqlBool> =>
        eb.and(conditions.filter((condition) => condition !== false));
      const [key, ...otherKeys] = Object.entries(keys)
        .filter(([, value]) => value !== undefined)
        .map(([column, value]) =>
          eb(sql.ref(column), "=", Array.isArray(value) ? sql`any(${value})` : value),
        );
      const lies = (side: "<" | ">", id: string | undefined): Condition =>
        id !== undefined &&
        (UUID.test(id) ? eb("seq", side, history.select("seq").where("id", "=", id)) : eb.lit(false));
      return all([
        key ?? eb("channel", "=", sql.ref<string>("name")),
        lies("<", before),
        after !== NIL_UUID && lies(">", after),
        ...hints,
        // Opaque to the planner, which could take these for rare and then read and sort all that the key matches.
        eb.fn.coalesce(all([...otherKeys, ...filters]), eb.lit(false)),
      ]);
    })
    .orderBy("seq", direction)
    .limit(limit);
  if (Object.values(keys).some((value) => value !== undefined)) return page.$castTo<Tables[Table]>();
  return (
    db
      // As an array, because the planner takes a small table that was never analysed for hundreds of rows.
      .selectFrom(sql`unnest(array(select name from coffer.channels))`.as("name"))
      .crossJoinLateral(page.as("page"))
      .selectAll("page")
      .orderBy("seq", direction)
      .limit(limit)
      .$castTo<Tables[Table]>()
  );
}
