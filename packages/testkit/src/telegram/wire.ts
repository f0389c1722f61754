/** A JSON object as the Bot API sends or takes it. */
export type Fields = Record<string, unknown>;

/** A style or a detected token, measured in UTF-16 units. */
export interface Entity {
  readonly type: string;
  readonly offset: number;
  readonly length: number;
  readonly url?: string;
}

/** The fields of a `User` that the simulator reads. */
export interface User extends Fields {
  readonly id: number;
  readonly username?: string;
}

/** The fields of a `Message` that the simulator reads. */
export interface Message extends Fields {
  readonly message_id: number;
  readonly from?: User;
  readonly message_thread_id?: number;
  readonly reply_to_message?: Message;
  readonly text?: string;
}

/** An answer with `ok: false`. */
export class Refusal extends Error {
  readonly code: number;
  readonly parameters: Fields | undefined;
  /** The bot could have known better. */
  violation = false;

  constructor(code: number, description: string, parameters?: Fields) {
    super(description);
    this.code = code;
    this.parameters = parameters;
  }
}

/** A 400 that a sound bot can meet, because something changed or could not be known. */
export function badRequest(description: string, parameters?: Fields): Refusal {
  return new Refusal(400, `Bad Request: ${description}`, parameters);
}

/** A 400 for breaking one of the platform's rules. */
export function violation(description: string): Refusal {
  return Object.assign(badRequest(description), { violation: true });
}

/** A 429. */
export function tooManyRequests(seconds: number): Refusal {
  return new Refusal(429, `Too Many Requests: retry after ${seconds}`, { retry_after: seconds });
}

/** Now, as Telegram dates things. */
export function unixTime(): number {
  return Math.floor(Date.now() / 1000);
}
