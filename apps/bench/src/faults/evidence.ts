/** A message from an owner. */
export interface Said {
  /** A prompt's tag, or a command. */
  readonly name: string;
  readonly acknowledged: boolean;
  /** How many of the lane's first messages the platform is sure to have delivered ahead of it. */
  readonly behind: number;
  /** The words that the agent should get, the text of their file, and the model that should work on them. */
  readonly prompt?: string;
  readonly attached?: string;
  readonly model?: string;
  /** It was sent with `/steer`. */
  readonly isSteering?: boolean;
  /** It waited out a gap, so a full queue is no reason to refuse it. */
  readonly isLate?: boolean;
  /** The disk may have been full during its turn. */
  readonly metFullDisk?: boolean;
}

/** A message from the bot, as the platform got it. */
export interface Heard {
  /** Of a file, its content. */
  readonly text: string;
  readonly isFile?: boolean;
  /** Its response was lost, or it was the lane's last before a crash or a cut. It may come again. */
  readonly inFlight: boolean;
}

/** What an agent or its model noted, in a place that Coffer has no part in. */
export type Note =
  | { readonly type: "ran"; readonly tag: string }
  /** The words with this tag reached the turn of another. */
  | { readonly type: "steered"; readonly tag: string; readonly into: string }
  /** The turn's first or second request was granted. */
  | { readonly type: "allowed"; readonly tag: string; readonly step: number };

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
  readonly notes: readonly Note[];
  readonly audited: readonly Audited[];
}

export function notesOf<Type extends Note["type"]>(
  { notes }: LaneEvidence,
  type: Type,
): Extract<Note, { type: Type }>[] {
  return notes.filter((note): note is Extract<Note, { type: Type }> => note.type === type);
}
