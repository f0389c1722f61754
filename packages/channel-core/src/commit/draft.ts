import type { ChannelSettings } from "../settings/settings.ts";
import type { Change } from "../store/change.ts";
import type { AuditEvent, AuditEventType } from "../store/records.ts";

/** One commit in the making. Nothing in it is acted on, or seen, until the store has it. */
export class Draft {
  readonly changes: Change[] = [];
  readonly effects: (() => void)[] = [];
  readonly #settings: ChannelSettings;

  constructor(settings: ChannelSettings) {
    this.#settings = settings;
  }

  get settings(): ChannelSettings {
    return this.#settings;
  }

  add(change: Change): void {
    this.changes.push(change);
  }

  /** Memory and the outside world follow the store through these, in the order they were given. */
  afterCommit(effect: () => void): void {
    this.effects.push(effect);
  }

  audit(eventType: AuditEventType, actor: string, details: AuditEvent["details"]): void {
    const { name: channel, events } = this.settings;
    const resource = `channel:${channel}`;
    const event = { at: Date.now(), eventType, actor, resource, details: { channel, ...details } };
    this.add({ type: "audited", event });
    this.afterCommit(() => events.emit("audit", event));
  }
}
