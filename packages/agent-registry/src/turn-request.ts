import type { Json } from "./json.ts";
import type { Language } from "./language.ts";
import type { Owner } from "./owner.ts";
import type { TurnEvent } from "./turn-event.ts";

/** A file from the chat, already saved inside the workspace. */
export interface Attachment {
  /** Absolute. The prompt already mentions it. */
  readonly path: string;
  readonly name: string;
  /** Set only when the bytes are a picture of that type: pass those to the model as pictures. */
  readonly imageType?: "image/png" | "image/jpeg" | "image/gif" | "image/webp";
}

/** An earlier turn of the conversation. */
export interface PastTurn {
  readonly kind: "prompt" | "compact" | "unprompted";
  readonly prompt: string;
  /** Their files may have been cleared since. */
  readonly attachments: readonly Attachment[];
  /** Empty when the agent said nothing. */
  readonly reply: string;
  readonly outcome: "done" | "error" | "interrupted";
}

/** An owner may do anything. A member's agent is always confined to that member's own workspace. */
export type Role = "owner" | "member";

/** Who a turn is for, and where they asked. */
export interface Requester {
  /** The same for one sender on one channel, in every chat and across pairings. It is safe in a file name. */
  readonly personId: string;
  /** An owner unless set. */
  readonly role?: Role;
  readonly channel: string;
  readonly chatId: string;
  readonly threadId?: string;
  /** Null where the platform cannot name senders. */
  readonly senderId: string | null;
  /** As the person set it in their app, so it is their text and proves nothing. */
  readonly name: string | null;
  /** An IANA name, if the person has set one. */
  readonly timeZone?: string;
}

/** Why a turn began: someone typed it, the agent began it, or it came from a schedule, from code or from a trigger. */
export type TurnOrigin = "chat" | "agent" | "schedule" | "api" | "trigger";

/** A tool that the host offers to the agent's model for one turn. It asks the owner itself where it must. */
export interface HostTool {
  readonly name: string;
  readonly description: string;
  /** A JSON Schema of an object. */
  readonly inputSchema: {
    readonly type: "object";
    readonly properties: Readonly<Record<string, Json>>;
    readonly required: readonly string[];
  };
  /** Resolves with what to tell the model, or rejects with an error whose message is for the model. */
  call(input: unknown): Promise<string>;
}

/** What a running turn is steered by. */
export interface TurnControls {
  /** On abort, stop all that the turn started and end the stream. Late events are dropped after 5 s. */
  readonly signal: AbortSignal;
  readonly owner: Owner;
  /** Every turn of a conversation gets tools of the same names, which work only while that turn runs. */
  readonly tools?: readonly HostTool[];
}

/** A turn that the agent began by itself. It is called once, when the chat is free to take it. */
export type UnpromptedTurn = (controls: TurnControls) => AsyncIterable<TurnEvent>;

/** Everything an agent gets for one turn. A conversation never has two of these running at once. */
export interface TurnRequest extends TurnControls {
  readonly conversation: {
    readonly id: string;
    /** The state of the last `resume` event, or null. */
    readonly resume: Json;
    /** The newest `limit` finished turns, 20 unless given, oldest first. */
    history(limit?: number): Promise<PastTurn[]>;
    /**
     * The conversation so far as one bounded text, or "" if it has had no turn. Put it before the prompt when
     * a session cannot be resumed. A switchboard always has it.
     */
    recap?(): Promise<string>;
    /** Hands over a turn that nobody asked for. It may be called long after this turn has ended. */
    takeTurn(turn: UnpromptedTurn): void;
  };
  /** Only ever a prompt: it must not be able to run an agent's own commands. */
  readonly prompt: string;
  readonly attachments: readonly Attachment[];
  /** The owner's choice as this turn starts. Undefined means the operator's default. */
  readonly model: string | undefined;
  /** The owner's choice of reasoning effort. Undefined means the agent's default. */
  readonly effort?: string;
  /** Plan mode: change nothing unasked, and give the plan to `owner.reviewPlan`. */
  readonly planning?: boolean;
  /** The turn runs this one of the agent's `skills`. `prompt` then holds its arguments. */
  readonly skill?: string;
  /** The language for the agent's own notices and errors. English unless set. */
  readonly language?: Language;
  /** The absolute directory to work in. It may not exist yet. */
  readonly workspace: string;
  /** Real paths of the operator's checkouts. Each is linked into the workspace under its folder's name. */
  readonly repositories?: readonly string[];
  /** A switchboard always gives it. */
  readonly requester?: Requester;
  readonly origin?: TurnOrigin;
  /** A few lines for the system prompt, on answering in a chat and on sending files. */
  readonly instructions: string;
  /** The same lines by topic, for an agent that has no use for some of them. */
  readonly instructionParts?: { readonly chat: string; readonly files?: string; readonly person?: string };
}

/** What is known of a turn before it has come. */
export interface ExpectedTurn
  extends Workplace,
    Pick<TurnRequest, "instructions" | "instructionParts" | "tools"> {
  /** If `resume` is null, the turn may come in another new conversation of the same person. */
  readonly conversation: Pick<TurnRequest["conversation"], "id" | "resume">;
}

/** Where an agent works, and for whom. */
export type Workplace = Pick<TurnRequest, "workspace" | "repositories" | "requester" | "language">;
