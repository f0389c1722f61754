import type { Statement } from "../engine.ts";

/** What a database or role may have set otherwise, for the sake of other programs. */
const BASELINE = {
  // Under `serializable`, the commits of unrelated channels fail one another.
  default_transaction_isolation: "read committed",
  // Work that always takes longer than a limit could never be done. The store has deadlines of its own.
  statement_timeout: 0,
  transaction_timeout: 0,
  idle_in_transaction_session_timeout: 0,
  lock_timeout: 0,
  // The planner overrates a backup's cursors a thousandfold, and would compile each.
  jit: "off",
};

/** Prepares a connection that is the store's own. Settings that the server is too old for are left out. */
export function sessionSettings(settings?: Readonly<Record<string, number>>): Statement {
  return {
    text: `select set_config(key, value, false) from json_each_text($1)
      where current_setting(key, true) is not null`,
    values: [JSON.stringify({ ...BASELINE, ...settings })],
  };
}
