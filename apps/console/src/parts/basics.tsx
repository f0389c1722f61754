import { type LucideIcon, Paperclip, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Query } from "../data/query.ts";
import { linkHere } from "../data/router.ts";
import { exactMoment, messageOf, moment } from "../format.ts";

const TONES: Readonly<Record<string, string>> = {
  running: "good",
  done: "good",
  available: "good",
  allowed: "good",
  owner: "good",
  starting: "warn",
  retrying: "warn",
  interrupted: "warn",
  failed: "bad",
  error: "bad",
  denied: "bad",
  failing: "bad",
  "paused after failures": "bad",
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

export function Card({ title, actions, tone = "", children }: Titled & { readonly tone?: string }): VNode {
  return (
    <section class={`card ${tone}`}>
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

export function Problem({ message }: { readonly message: Error | string | null | undefined }): VNode | null {
  if (!message) return null;
  return (
    <p class="problem" role="alert">
      <TriangleAlert />
      <span>{messageOf(message)}</span>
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

/** Links to other pages of a list. */
export function Pager(props: {
  readonly first?: string;
  readonly older?: string;
  readonly newer?: string;
}): VNode | null {
  const { first, older, newer } = props;
  const links = { "From the start": first, Older: older, Newer: newer, Newest: newer && linkHere({}) };
  if (!older && !newer) return null;
  return (
    <div class="pager">
      {Object.entries(links).map(
        ([label, href]) =>
          href && (
            <a key={label} class="button" href={href}>
              {label}
            </a>
          ),
      )}
    </div>
  );
}

export function Facts({
  facts,
  wide,
}: {
  readonly wide?: boolean;
  readonly facts: Readonly<Record<string, string | number>>;
}): VNode {
  return (
    <dl class={wide ? "facts wide" : "facts"}>
      {Object.entries(facts).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function FileName({ name }: { readonly name: string }): VNode {
  return (
    <span class="file">
      <Paperclip />
      {name}
    </span>
  );
}

export function FilePicker(props: {
  readonly onPick: (files: File[]) => void;
  readonly multiple?: boolean;
  readonly disabled?: boolean;
  /** Names a button that shows only an icon. */
  readonly iconLabel?: string;
  readonly children: ComponentChildren;
}): VNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <input
        ref={picker}
        type="file"
        multiple={props.multiple}
        hidden
        onChange={({ currentTarget }) => {
          props.onPick([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
      <button
        type="button"
        class={props.iconLabel && "icon"}
        aria-label={props.iconLabel}
        aria-disabled={props.disabled}
        onClick={() => {
          if (!props.disabled) picker.current?.click();
        }}
      >
        {props.children}
      </button>
    </>
  );
}
