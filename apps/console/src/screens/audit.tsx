import type { AuditRecord } from "@coffer/admin-api/client";
import { Download, ScrollText } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ScreenProps } from "../app.tsx";
import { linkTo } from "../data/router.ts";
import { save, toBlob } from "../data/save.ts";
import { api } from "../data/session.ts";
import { useAction } from "../data/use-action.ts";
import { usePage } from "../data/use-page.ts";
import { exactMoment } from "../format.ts";
import { Empty, Loaded, Page, Pager, Problem } from "../parts/basics.tsx";
import { ChainState } from "../parts/chain-state.tsx";

const EVENT_NAMES: Readonly<Record<string, string>> = {
  CHANNEL_TURN_STARTED: "Turn started",
  CHANNEL_TURN_ENDED: "Turn ended",
  CHANNEL_APPROVAL_DECIDED: "Approval decided",
  CHANNEL_ACCESS_DENIED: "Access denied",
  CHANNEL_AGENT_SWITCHED: "Agent switched",
  CHANNEL_MODEL_SWITCHED: "Model switched",
  CHANNEL_PAIRING_ISSUED: "Pairing code issued",
  CHANNEL_PAIRED: "Paired",
  CHANNEL_UNPAIRED: "Unpaired",
  CHANNEL_CHAT_MOVED: "Chat moved",
  CHANNEL_NOTIFIED: "Notified",
  CHANNEL_ENABLED: "Enabled",
  CHANNEL_DISABLED: "Disabled",
};

export function Audit({ status, place }: ScreenProps): VNode {
  const { before, ...filter } = place.query;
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
  const filtered = Object.keys(filter).length > 0;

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
      <Filters status={status} place={place} />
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

function Filters({ status, place: { query } }: ScreenProps): VNode {
  const set = (name: string, value: string): void =>
    location.assign(linkTo("audit", { ...query, before: undefined, [name]: value.trim() }));
  const same = (name: string): [string, string] => [name, name];
  const choices = [
    { name: "type", label: "Event", options: Object.entries(EVENT_NAMES) },
    { name: "channel", label: "Channel", options: status.data?.channels.map(({ name }) => same(name)) ?? [] },
    { name: "agent", label: "Agent", options: status.data?.agents.map(({ key }) => same(key)) ?? [] },
  ];
  const fields = [
    { name: "sender", label: "Sender", hint: "Any id" },
    { name: "since", label: "Since", hint: "2h, yesterday" },
    { name: "until", label: "Until", hint: "2027-01-05" },
  ];
  return (
    <search class="filters">
      {choices.map(({ name, label, options }) => (
        <label key={name}>
          {label}
          <select value={query[name] ?? ""} onChange={({ currentTarget }) => set(name, currentTarget.value)}>
            <option value="">All</option>
            {options.map(([value, text]) => (
              <option key={value} value={value}>
                {text}
              </option>
            ))}
          </select>
        </label>
      ))}
      {fields.map(({ name, label, hint }) => (
        <FilterField
          key={name}
          label={label}
          value={query[name] ?? ""}
          hint={hint}
          onChange={(value) => set(name, value)}
        />
      ))}
    </search>
  );
}

/** Holds what is being typed, so that a refresh of the list does not undo it. */
function FilterField(props: {
  readonly value: string;
  readonly label: string;
  readonly hint: string;
  readonly onChange: (value: string) => void;
}): VNode {
  const [typed, setTyped] = useState<string>();
  useEffect(() => setTyped(undefined), [props.value]);
  return (
    <label>
      {props.label}
      <input
        value={typed ?? props.value}
        placeholder={props.hint}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onChange={({ currentTarget }) => props.onChange(currentTarget.value)}
      />
    </label>
  );
}

function RecordRow({ record }: { readonly record: AuditRecord }): VNode {
  const { id, event_type, resource, details } = record;
  return (
    <details class="record">
      <summary>
        <strong>{EVENT_NAMES[event_type] ?? event_type}</strong>
        <span class="line">
          {record.actor}
          {typeof details.agent_key === "string" &&
            !record.actor.startsWith("agent:") &&
            ` → ${details.agent_key}`}
        </span>
        <span class="line muted">{resource}</span>
        <time class="muted" dateTime={record.at}>
          {exactMoment(record.at)}
        </time>
      </summary>
      <dl>
        {Object.entries({ id, event_type, ...details }).map(([key, value]) => (
          <div key={key}>
            <dt>{key}</dt>
            <dd>
              {key === "conversation_id" ? (
                <a href={linkTo(`history/${value}`)}>{String(value)}</a>
              ) : typeof value === "string" ? (
                value
              ) : (
                JSON.stringify(value)
              )}
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
