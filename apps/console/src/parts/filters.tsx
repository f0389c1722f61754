import type { HistoryNames } from "@coffer/admin-api/client";
import type { VNode } from "preact";
import { place, setFilter } from "../data/router.ts";
import { nameOf } from "../format.ts";

type Option = readonly [value: string, label: string];

/** The period that the address names. Its days are the browser's, like the times shown, and not the gateway's. */
export function period(): { readonly since?: string; readonly until?: string } {
  const { since, until } = place.value.query;
  return { since: midnight(since, 0), until: midnight(until, 1) };
}

function midnight(day: string | undefined, daysLater: number): string | undefined {
  // While a year is being typed, the field gives the years 2, 20 and 202.
  if (!day || day.startsWith("0")) return undefined;
  const date = new Date(`${day}T00:00`);
  date.setDate(date.getDate() + daysLater);
  return date.toJSON() ?? day;
}

export function sameOptions(names: readonly string[] = []): Option[] {
  return names.map((name) => [name, name]);
}

export function peopleOptions(names: HistoryNames | undefined): Option[] {
  const people = new Map(names?.people.map((person) => [person.sender_id ?? person.key, nameOf(person)]));
  return [...people].sort(([, a], [, b]) => a.localeCompare(b));
}

interface FilterProps {
  readonly name: string;
  readonly label: string;
}

export function Choice({
  name,
  label,
  options,
}: FilterProps & { readonly options: readonly Option[] }): VNode {
  const value = place.value.query[name] ?? "";
  // A link can name something that is not on offer, and the page must still show what it filters by.
  const isKnown = !value || options.some(([known]) => known === value);
  return (
    <label>
      {label}
      <select value={value} onChange={({ currentTarget }) => setFilter(name, currentTarget.value)}>
        <option value="">All</option>
        {!isKnown && <option value={value}>{value}</option>}
        {options.map(([known, text]) => (
          <option key={known} value={known}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function TextFilter(
  props: FilterProps & { readonly placeholder: string; readonly suggestions?: readonly Option[] },
): VNode {
  const { name, suggestions } = props;
  return (
    <label class={suggestions ? "" : "wide"}>
      {props.label}
      <input
        value={place.value.query[name] ?? ""}
        placeholder={props.placeholder}
        maxLength={500}
        list={suggestions && `${name}-suggestions`}
        onInput={({ currentTarget }) => setFilter(name, currentTarget.value)}
      />
      {suggestions && (
        <datalist id={`${name}-suggestions`}>
          {suggestions.map(([value, label]) => (
            <option key={value} value={value} label={label} />
          ))}
        </datalist>
      )}
    </label>
  );
}

export function PeriodFilter(): VNode {
  return (
    <>
      {Object.entries({ since: "Since", until: "Until" }).map(([name, label]) => (
        <label key={name}>
          {label}
          <input
            type="date"
            max="9999-12-31"
            value={place.value.query[name] ?? ""}
            onInput={({ currentTarget }) => setFilter(name, currentTarget.value)}
          />
        </label>
      ))}
    </>
  );
}
