import { CofferError } from "@coffer/agent-registry";

/** What `Store.forget` fails with while the person has a turn that is queued or running. */
export function personBusy(): CofferError {
  return new CofferError(
    "PERSON_BUSY",
    "This person has a turn that is queued or running, so nothing was erased. Wait for it to end, or unpair them, which ends it. Then try again.",
  );
}
