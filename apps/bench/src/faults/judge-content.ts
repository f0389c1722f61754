import { type LaneEvidence, notesOf } from "./evidence.ts";
import { readPrompt, replyTo, reportOf, tagIn, wordsOf } from "./tasks.ts";
import type { Transcript } from "./transcript.ts";

/** Each reply answers the very words and file that were sent, by the model that was chosen for them. */
export function* repliesAreTheirOwn({ said }: LaneEvidence, told: Transcript): Iterable<string> {
  const byName = new Map(said.map((one) => [one.name, one]));
  for (const { outcome, tags, reply, files, lostFile } of told.turns) {
    const [tag = "a turn"] = tags;
    const { prompt, model, attached, metFullDisk } = byName.get(tag) ?? {};
    if (outcome === "done" && !reply) yield `${tag} is done without its reply`;
    if (prompt === undefined) continue;

    const right = wordsOf(replyTo(prompt, model, lostFile ? "" : attached).join(" "));
    const got = wordsOf(reply);
    if (outcome === "done" ? got !== right : !right.startsWith(got))
      yield `${tag} got the reply “${got.slice(0, 60)}”, not all of “${right.slice(0, 60)}”`;

    if (lostFile && !metFullDisk) yield `${tag} lost a file, with no cause`;
    const owed = readPrompt(prompt).task === "report" && reply && !lostFile ? 1 : 0;
    if (files.length !== owed) yield `${tag} got ${files.length} files, not ${owed}`;
    for (const file of files) if (file !== reportOf(tag)) yield `${tag} got the file of ${tagIn(file)}`;
  }
}

/** The owner approves only a turn's first request, though the word may arrive twice. */
export function* oneDecisionForOneRequest(lane: LaneEvidence, told: Transcript): Iterable<string> {
  const approvals = lane.said.filter(({ name }) => name === "/approve").length;
  if (told.decisions < approvals) yield `${approvals} approvals got ${told.decisions} answers`;
  const granted = notesOf(lane, "allowed");
  for (const { tag, step } of granted) if (step > 1) yield `${tag} had its second request allowed unread`;
  if (granted.length > approvals) yield `${approvals} approvals allowed ${granted.length} requests`;
}

export function* backlogsAreTaken({ said }: LaneEvidence, told: Transcript): Iterable<string> {
  for (const { name, isLate } of said)
    if (isLate && told.refused.includes(name)) yield `${name} was refused for having waited in a backlog`;
}
