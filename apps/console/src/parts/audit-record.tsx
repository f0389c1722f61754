import type { AuditRecord } from "@coffer/admin-api/client";
import type { VNode } from "preact";
import { linkTo } from "../data/router.ts";
import { exactMoment } from "../format.ts";

export const EVENT_NAMES: Readonly<Record<string, string>> = {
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
  CHANNEL_SESSION_ADOPTED: "Session adopted",
  CHANNEL_NOTIFIED: "Notified",
  CHANNEL_ENABLED: "Enabled",
  CHANNEL_DISABLED: "Disabled",
};

export function RecordRow({ record }: { readonly record: AuditRecord }): VNode {
  const { id, event_type, resource, details } = record;
  const facts = Object.entries({ id, event_type, ...details }).filter(([, value]) => value !== null);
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
        {facts.map(([key, value]) => (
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
