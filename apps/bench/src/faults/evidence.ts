export type Command = "/stop" | "/new";

/** A message from an owner. */
export interface Said {
  /** A prompt's tag, or a command. */
  readonly name: string;
  readonly acknowledged: boolean;
  /** How many of the lane's first messages the platform is sure to have delivered ahead of it. */
  readonly behind: number;
}

/** A message from the bot, as the platform got it. */
export interface Heard {
  readonly text: string;
  /** Its response was lost, or it was the lane's last before a crash or a cut. It may come again. */
  readonly inFlight: boolean;
}

/** One `CHANNEL_TURN_STARTED` or `CHANNEL_TURN_ENDED`. Only the latter has an outcome. */
export interface Audited {
  readonly turnId: string;
  readonly outcome?: string;
}

/** All that is known of one lane, each list oldest first. Only `audited` comes from Coffer. */
export interface LaneEvidence {
  readonly name: string;
  readonly said: readonly Said[];
  readonly heard: readonly Heard[];
  /** The tag of each run, as the agent or its model noted it. */
  readonly ran: readonly string[];
  readonly audited: readonly Audited[];
}
