import { Download, ScrollText } from "lucide-preact";
import type { VNode } from "preact";
import { linkTo } from "../data/router.ts";
import { save, toBlob } from "../data/save.ts";
import { api } from "../data/session.ts";
import { useAction } from "../data/use-action.ts";
import { usePage } from "../data/use-page.ts";
import { AuditFilters, filterOf } from "../parts/audit-filters.tsx";
import { RecordRow } from "../parts/audit-record.tsx";
import { Empty, Loaded, Page, Pager, Problem } from "../parts/basics.tsx";
import { ChainState } from "../parts/chain-state.tsx";
import type { ScreenProps } from "../screen-props.ts";

export function Audit({ status, place }: ScreenProps): VNode {
  const { before } = place.query;
  const filter = filterOf(place);
  const page = usePage(
    place,
    (limit) => api.audit({ ...filter, before: before ? Number(before) : undefined, limit }),
    ["audit"],
  );
  const exporting = useAction();
  const exportAs = (format: "csv" | "json"): Promise<void> =>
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
      <AuditFilters status={status} place={place} />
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
                <RecordRow key={record.id} record={record} />
              ))}
            </div>
            <Pager {...links} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
