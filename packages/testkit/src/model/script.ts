/** The wire protocol of a request, named as in the gateway's model registry. */
export type ModelApi = "anthropic" | "openai" | "openai-compatible";

/** A picture as the model receives it. */
export interface Picture {
  readonly mediaType: string;
  readonly base64: string;
}

/** What a script sees of one request, the same for every protocol and client. */
export interface ModelRequest {
  readonly api: ModelApi;
  readonly model: string;
  readonly apiKey: string | undefined;
  readonly streamed: boolean;
  /** All system and developer text. */
  readonly system: string;
  /** Text that the client added in the user's role, such as reminders and instruction files. */
  readonly added: string;
  /** What the user typed and what the model said, oldest first. */
  readonly messages: readonly { readonly role: "user" | "assistant"; readonly text: string }[];
  /** The typed text being answered. Empty when the client calls with nothing new from the user. */
  readonly prompt: string;
  /** The pictures sent since the model's last finished answer. */
  readonly pictures: readonly Picture[];
  /** The names of the tools on offer. */
  readonly tools: readonly string[];
  /** The outputs of the tools called so far in answer to `prompt`. */
  readonly toolResults: readonly string[];
  /** The request as it came. */
  readonly body: unknown;
}

/** Token counts to report. Input includes cached input. */
export interface ModelUsage {
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly cachedTokens?: number;
}

/** A model's message: text, a tool call, or text and then a tool call. */
export interface ModelReply {
  readonly text?: string;
  /** A command for the client's own shell tool. */
  readonly shell?: string;
  /** Asks to run `shell` outside the sandbox, where the client has one. */
  readonly escalate?: boolean;
  /** Lets `shell` outlive the tool call. */
  readonly background?: boolean;
  /** Any tool by name. An MCP tool is `mcp__SERVER__TOOL` for every client. */
  readonly tool?: { readonly name: string; readonly input: unknown };
  /** 100 in and 20 out unless given. */
  readonly usage?: ModelUsage;
  /**
   * What follows the text, in place of a normal end: `hang` waits until released or abandoned by the
   * client, `disconnect` drops the connection, and `length` reports that the output limit was reached.
   */
  readonly ending?: "hang" | "disconnect" | "length";
}

/** An HTTP error, sent in the protocol's own error shape. */
export interface ModelFailure {
  readonly status: number;
  readonly message: string;
  readonly code?: string;
  readonly headers?: Readonly<Record<string, string>>;
}

/** A string stands for `{ text }`. */
export type ModelAnswer = string | ModelReply | { readonly error: ModelFailure };

/** Plays the model. A script that throws answers with status 400 and the error's message. */
export type ModelScript = (request: ModelRequest) => ModelAnswer | Promise<ModelAnswer>;
