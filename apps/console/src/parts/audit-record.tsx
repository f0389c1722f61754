import type { AuditRecord, HistoryNames } from "@coffer/admin-api/client";
import type { VNode } from "preact";
import { linkTo } from "../data/router.ts";
import { actorName, exactMoment } from "../format.ts";

export const EVENT_NAMES: Readonly<Record<string, string>> = {
  CHANNEL_TURN_STARTED: "Turn started",
  CHANNEL_TURN_REFUSED: "Turn refused",
  CHANNEL_TURN_STEERED: "Turn steered",
  CHANNEL_TURN_STOPPED: "Turn stopped",
  CHANNEL_TURN_ENDED: "Turn ended",
  CHANNEL_APPROVAL_DECIDED: "Approval decided",
  CHANNEL_ACCESS_DENIED: "Access denied",
  CHANNEL_AGENT_SWITCHED: "Agent switched",
  CHANNEL_MODEL_SWITCHED: "Model switched",
  CHANNEL_PAIRING_ISSUED: "Pairing code issued",
  CHANNEL_PAIRING_CANCELLED: "Pairing code cancelled",
  CHANNEL_PAIRED: "Paired",
  CHANNEL_UNPAIRED: "Unpaired",
  CHANNEL_ROLE_CHANGED: "Role changed",
  CHANNEL_PERSON_FORGOTTEN: "Person forgotten",
  CHANNEL_GROUP_OPENED: "Group opened",
  CHANNEL_GROUP_CLOSED: "Group closed",
  CHANNEL_SCHEDULE_CREATED: "Schedule created",
  CHANNEL_SCHEDULE_REMOVED: "Schedule removed",
  CHANNEL_CHAT_MOVED: "Chat moved",
  CHANNEL_SESSION_ADOPTED: "Session adopted",
  CHANNEL_NOTIFIED: "Notified",
  CHANNEL_ENABLED: "Enabled",
  CHANNEL_DISABLED: "Disabled",
};

export function RecordRow({
  record,
  names,
}: {
  readonly record: AuditRecord;
  readonly names?: HistoryNames;
}): VNode {
  const { id, event_type, resource, details } = record;
  const facts = Object.entries({ id, event_type, ...details }).filter(([, value]) => value !== null);
  return (
    <details class="record">
      <summary>
        <strong>{EVENT_NAMES[event_type] ?? event_type}</strong>
        <span class="line">{who(record, names)}</span>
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
                <a href={linkTo(`history/${value}`, { turn: details.turn_id?.toString() })}>
                  {String(value)}
                </a>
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

/** Who acted, and on which agent or person. A name is chosen by its owner, so their id stands beside it. */
function who(
  { actor, resource, details, sender_name }: AuditRecord,
  names: HistoryNames | undefined,
): string {
  const isSender = actor === `sender:${details.sender_id}`;
  const name = (isSender && sender_name) || actorName(names, resource.replace("channel:", ""), actor);
  const subject = name === actor ? actor : `${name} (${actor.replace("sender:", "")})`;
  const agent = actor.startsWith("agent:") ? undefined : details.agent_key;
  const object = agent ?? (isSender ? undefined : (sender_name ?? details.sender_id));
  return object && object !== actor ? `${subject} → ${object}` : subject;
}
