import type { AuditQuery } from "@coffer/admin-api/client";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { linkTo, type Place } from "../data/router.ts";
import type { ScreenProps } from "../screen-props.ts";
import { EVENT_NAMES } from "./audit-record.tsx";

/** What the address filters by. Its days are the browser's, like the times shown, and not the gateway's. */
export function filterOf({ query: { before: _, since, until, ...rest } }: Place): AuditQuery {
  return { ...rest, since: midnight(since, 0), until: midnight(until, 1) };
}

function midnight(day: string | undefined, daysLater: number): string | undefined {
  const date = new Date(`${day}T00:00`);
  date.setDate(date.getDate() + daysLater);
  return date.toJSON() ?? day;
}

export function AuditFilters({ status, place: { query } }: ScreenProps): VNode {
  const set = (name: string, value: string): void =>
    location.assign(linkTo("audit", { ...query, before: undefined, [name]: value.trim() }));
  const same = (name: string): [string, string] => [name, name];
  const choices = [
    { name: "type", label: "Event", options: Object.entries(EVENT_NAMES) },
    { name: "channel", label: "Channel", options: status.data?.channels.map(({ name }) => same(name)) ?? [] },
    { name: "agent", label: "Agent", options: status.data?.agents.map(({ key }) => same(key)) ?? [] },
  ];
  const fields = [
    { name: "sender", label: "Sender", type: "text" },
    { name: "since", label: "Since", type: "date" },
    { name: "until", label: "Until", type: "date" },
  ] as const;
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
      {fields.map(({ name, label, type }) => (
        <FilterField
          key={name}
          label={label}
          value={query[name] ?? ""}
          type={type}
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
  readonly type: "text" | "date";
  readonly onChange: (value: string) => void;
}): VNode {
  const [typed, setTyped] = useState<string>();
  useEffect(() => setTyped(undefined), [props.value]);
  return (
    <label>
      {props.label}
      <input
        value={typed ?? props.value}
        {...(props.type === "date" ? { type: "date" } : { placeholder: "Any id" })}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onChange={({ currentTarget }) => props.onChange(currentTarget.value)}
      />
    </label>
  );
}
