import { Download, ScrollText } from "lucide-preact";
import type { VNode } from "preact";
import { linkTo, place } from "../data/router.ts";
import { save, toBlob } from "../data/save.ts";
import { api } from "../data/session.ts";
import { useNames } from "../data/shared-queries.ts";
import { useAction } from "../data/use-action.ts";
import { usePage } from "../data/use-page.ts";
import { EVENT_NAMES, RecordRow } from "../parts/audit-record.tsx";
import { Empty, Loaded, Page, Pager, Problem } from "../parts/basics.tsx";
import { ChainState } from "../parts/chain-state.tsx";
import { Choice, PeriodFilter, peopleOptions, period, sameOptions, TextFilter } from "../parts/filters.tsx";

export function Audit(): VNode {
  const { type, channel, agent, sender } = place.value.query;
  const filter = { type, channel, agent, sender: sender?.trim() || undefined, ...period() };
  const names = useNames().data;
  const page = usePage(
    ["audit", filter],
    ({ limit, before, after }) =>
      api.audit({
        ...filter,
        limit,
        before: before ? Number(before) : undefined,
        after: after ? Number(after) : undefined,
      }),
    ({ id }) => String(id),
  );
  const exporting = useAction(JSON.stringify(filter));
  const exportAs = (format: "csv" | "json"): void =>
    exporting.run(async () =>
      save(`coffer-audit.${format}`, await toBlob(await api.exportAudit(format, { ...filter, limit: 0 }))),
    );
  const filtered = Object.values(filter).some(Boolean);

  return (
    <Page
      title="Audit log"
      lead="Who drove which agent, through which channel. It holds no message text."
      actions={(["csv", "json"] as const).map((format) => (
        <button key={format} type="button" aria-disabled={exporting.busy} onClick={() => exportAs(format)}>
          <Download />
          Export {format.toUpperCase()}
        </button>
      ))}
    >
      <Problem message={exporting.error} />
      <ChainState />
      <search class="filters">
        <Choice name="type" label="Event" options={Object.entries(EVENT_NAMES)} />
        <Choice name="channel" label="Channel" options={sameOptions(names?.channels)} />
        <Choice name="agent" label="Agent" options={sameOptions(names?.agents)} />
        <TextFilter name="sender" label="Sender" placeholder="Any id" suggestions={peopleOptions(names)} />
        <PeriodFilter />
      </search>
      <Loaded query={page}>
        {({ items, ...links }) => (
          <>
            <div class="card">
              {items.length === 0 && (
                <Empty icon={ScrollText} title={filtered ? "No record matches" : "Nothing is on record yet"}>
                  {filtered ? (
                    <a href={linkTo("audit")}>Clear the filters</a>
                  ) : (
                    "Pairings, turns, approvals and refusals appear here."
                  )}
                </Empty>
              )}
              {items.toReversed().map((record) => (
                <RecordRow key={record.id} record={record} names={names} />
              ))}
            </div>
            <Pager {...links} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
