import type { Button } from "../adapter/capabilities.ts";
import { buttonFor, peerTag } from "../intake/taps.ts";
import type { LaneDraft } from "../turns/lane-draft.ts";

/** Buttons that each run `/command argument`, as many as the adapter takes. */
export function picker(
  draft: LaneDraft,
  command: string,
  choices: readonly { readonly label: string; readonly argument: string }[],
): Button[] {
  const { adapter, commands } = draft.context;
  if (!commands.pickable(command)) return [];
  const target = peerTag(draft.peer.id);
  return choices
    .flatMap(({ label, argument }) =>
      buttonFor(label, { kind: "command", target, choice: `${command} ${argument}` }),
    )
    .slice(0, adapter.buttons?.max ?? 0);
}
