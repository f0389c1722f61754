import { isDeepStrictEqual } from "node:util";
import { errorMessage, isCofferError, type Json, type TurnRequest } from "@coffer/agent-registry";
import type { ZodType } from "zod";
import type { Program } from "../process/program.ts";
import { notices } from "./notices.ts";
import type { Emit } from "./turn-stream.ts";

/**
 * Opens a conversation from its stored state. If `open` fails with AGENT_CANNOT_RESUME, it gets one fresh
 * start, the state is cleared and the owner is told. Any other failure may pass, so it leaves the stored state as it is.
 */
export async function resumeOrStart<State, Session>(
  { name, logger }: Program,
  schema: ZodType<State>,
  { conversation, language }: TurnRequest,
  emit: Emit,
  open: (state?: State) => Promise<Session>,
): Promise<Session> {
  if (conversation.resume === null) return open();
  const { data: state } = schema.safeParse(conversation.resume);
  try {
    if (state) return await open(state);
  } catch (error) {
    if (!isCofferError(error, "AGENT_CANNOT_RESUME")) throw error;
    logger.warn(
      { agent: name, conversation: conversation.id, cause: errorMessage(error) },
      "could not resume",
    );
  }
  const session = await open();
  emit({ type: "resume", state: null });
  emit({ type: "notice", text: notices.memoryLost(name)[language ?? "en"] });
  return session;
}

/** Lets a session report its state at any time: only a change reaches the store, as a copy. */
export function withoutRepeatedState(stored: Json, emit: Emit): Emit {
  let last = stored;
  return (event) => {
    if (event.type !== "resume") return emit(event);
    const state: Json = JSON.parse(JSON.stringify(event.state));
    if (!isDeepStrictEqual(state, last)) emit({ type: "resume", state });
    last = state;
  };
}
