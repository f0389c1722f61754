import { CofferError } from "@coffer/agent-registry";
import { count, type Reporting, report } from "../terminal/output.ts";
import { oneLine } from "../terminal/table.ts";
import { withClient } from "../wiring/connect.ts";

export function forget(
  channel: string,
  options: Reporting & { sender: string; yes?: boolean },
): Promise<void> {
  const sender = options.sender.trim();
  if (!options.yes) {
    throw new CofferError(
      "NOT_CONFIRMED",
      `This erases the transcripts, schedules, files and agent memory of sender ${oneLine(sender)} for good. Nothing was erased. To go on, add --yes.`,
    );
  }
  return withClient(async (client) => {
    const forgotten = await client.forget(channel, sender);
    const isPaired = (await client.people(channel)).some(({ sender_id }) => sender_id === sender);
    await report(options, forgotten, () => [
      `Erased ${count(forgotten.turns, "turn")} in ${count(forgotten.conversations, "conversation")}, with their files and agent memory.`,
      isPaired &&
        `They are still paired, and start afresh. To end that: coffer unpair ${channel} --sender ${oneLine(sender)}`,
      "Backups that you made earlier still hold their words.",
    ]);
  });
}
