import type { TurnEvent, TurnRequest } from "@coffer/agent-registry";
import type { Emit } from "./turn-stream.ts";

/** A turn as a session gets it. */
export interface SessionRequest extends TurnRequest {
  /** With `skill` only, whose prompt is its arguments: a text on the earlier turns, to go before it. */
  readonly recap?: string;
}

/** Whether the event shows that the model has taken up the prompt. */
export function showsWork({ type }: TurnEvent): boolean {
  return type === "text" || type === "tool-start" || type === "file";
}

/**
 * Runs a turn in a session that knows nothing of the conversation, with `recap` first. The session's state is
 * held back until the model has evidently read that, so after a failure the next turn gets a recap again.
 */
export async function runWithRecap(
  recap: string,
  request: TurnRequest,
  emit: Emit,
  run: (request: SessionRequest, emit: Emit) => Promise<void>,
): Promise<void> {
  if (!recap) return run(request, emit);
  let state: TurnEvent | undefined;
  let isRead = false;
  const confirm = () => {
    isRead = true;
    if (state) emit(state);
    state = undefined;
  };
  const given = request.skill ? { recap } : { prompt: `${recap}\n\n${request.prompt}` };
  await run({ ...request, ...given }, (event) => {
    if (showsWork(event)) confirm();
    if (event.type === "resume" && !isRead) state = event;
    else emit(event);
  });
  confirm();
}
