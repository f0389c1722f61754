import { errorMessage, isCofferError } from "@coffer/agent-registry";
import { inert } from "./output.ts";

let redact = (text: string): string => text;

/** From now on, passes the message of a failure through `next`. */
export function redactFailures(next: (text: string) => string): void {
  redact = next;
}

/** The one way that a command fails: a message on standard error, with no stack, and status 1. */
export function reportFailure(error: unknown): void {
  // A reader that has seen enough, such as `head`, is no failure.
  if (isCofferError(error, "READER_GONE")) return;
  process.stderr.write(`coffer: ${inert(redact(errorMessage(error)))}\n`);
  process.exitCode = 1;
}
