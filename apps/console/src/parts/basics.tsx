import { type LucideIcon, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import type { Query } from "../data/use-query.ts";
import { exactMoment, moment } from "../format.ts";

const TONES: Readonly<Record<string, string>> = {
  running: "good",
  done: "good",
  available: "good",
  starting: "warn",
  retrying: "warn",
  interrupted: "warn",
  failed: "bad",
  error: "bad",
  unavailable: "bad",
};

interface Titled {
  readonly title: ComponentChildren;
  readonly actions?: ComponentChildren;
  readonly children?: ComponentChildren;
}

export function Page({
  title,
  lead,
  actions,
  children,
}: Titled & { readonly lead: ComponentChildren }): VNode {
  return (
    <div class="page">
      <header>
        <div>
          <h1>{title}</h1>
          <p class="muted">{lead}</p>
        </div>
        {actions && <div class="actions">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

export function Card({ title, actions, children }: Titled): VNode {
  return (
    <section class="card">
      <header>
        <h2>{title}</h2>
        {actions && <div class="actions">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

export function Empty({ icon: Icon, title, children }: Titled & { readonly icon: LucideIcon }): VNode {
  return (
    <div class="empty">
      <Icon />
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

export function Badge({ state }: { readonly state: string }): VNode {
  return <span class={`badge ${TONES[state] ?? ""}`}>{state}</span>;
}

export function Problem({ message }: { readonly message: string | null | undefined }): VNode | null {
  if (!message) return null;
  return (
    <p class="problem" role="alert">
      <TriangleAlert />
      <span>{message}</span>
    </p>
  );
}

export function Time({ at }: { readonly at: string }): VNode {
  return (
    <time dateTime={at} title={exactMoment(at)}>
      {moment(at)}
    </time>
  );
}

/** Shows a query's data once there is some, under its latest failure. */
export function Loaded<Data>(props: {
  readonly query: Query<Data>;
  readonly children: (data: Data) => ComponentChildren;
}): VNode {
  const { data, error } = props.query;
  return (
    <>
      <Problem message={error} />
      {data !== undefined && props.children(data)}
      {data === undefined && !error && <div class="loading" role="status" aria-label="Loading" />}
    </>
  );
}

export function Segments<Value extends string | number>(props: {
  readonly label: string;
  readonly options: readonly (readonly [Value, string])[];
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}): VNode {
  return (
    <fieldset class="segments" aria-label={props.label}>
      {props.options.map(([value, label]) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value)}
        >
          {label}
        </button>
      ))}
    </fieldset>
  );
}

/** Links between pages of a list. Each page replaces the last, so a long list costs no more than a short one. */
export function Pager({
  newest,
  older,
}: {
  readonly newest?: string;
  readonly older?: string;
}): VNode | null {
  if (!newest && !older) return null;
  return (
    <div class="pager">
      {newest && (
        <a class="button" href={newest}>
          Newest
        </a>
      )}
      {older && (
        <a class="button" href={older}>
          Older
        </a>
      )}
    </div>
  );
}
