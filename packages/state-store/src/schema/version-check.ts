import { LEASE_LOST_STATE, TOO_NEW_CONSTRAINT } from "../errors.ts";

/**
 * Keeps an instance that was started before a migration from holding a channel after it.
 * Running instances call `check_version`, so every later version has to keep it as it is.
 */
export const VERSION_CHECK: readonly string[] = [
  // The state is that of a lost lease, the only one whose message version 1 shows as it stands.
  `create or replace function coffer.check_version(_known integer) returns void language plpgsql as $$
  declare
    _current integer := (select max(version) from coffer.migrations where name = 'state');
  begin
    if _current > _known then
      raise exception 'A newer Coffer has migrated this database to version %, and this instance knows version %. '
        'It leaves its channels to the newer one. Upgrade this instance, or stop it.', _current, _known
        using errcode = '${LEASE_LOST_STATE}', constraint = '${TOO_NEW_CONSTRAINT}';
    end if;
  end $$`,
  // A trigger, because version 1 takes a channel with a plain statement, and states no version.
  `create or replace function coffer.check_claim() returns trigger language plpgsql as $$
  begin
    perform coffer.check_version(coalesce(nullif(current_setting('coffer.version', true), ''), '1')::integer);
    return new;
  end $$`,
  // Not `before`, for which Postgres would lock the row once more in every commit.
  `create or replace trigger check_claim after insert or update of epoch on coffer.channels
    for each row when (new.epoch is not null) execute function coffer.check_claim()`,
];
