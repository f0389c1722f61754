/** One event on its way to the bot. */
export interface SimulatedEvent {
  readonly chatId: string;
  /** The envelope, as JSON. */
  readonly json: string;
  acknowledged: boolean;
}

/** A way for events to reach the bot. */
export interface Delivery {
  deliver(event: SimulatedEvent): void;
  pending(): number;
  cutConnections(): void;
  close(): void;
}
