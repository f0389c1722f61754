import { LIMITS } from "../settings/limits.ts";
import type { Turn } from "../store/records.ts";
import { RAN } from "../store/turn-facts.ts";
import { asRewritten, promptText } from "./prompt-text.ts";
import type { ReadStore } from "./recent-history.ts";

const PAGE = 50;
const NEWEST_TURN_CHARACTERS = 6000;
const OLDER_TURN_CHARACTERS = 2000;

const HEADING =
  "[This conversation began in another session, whose transcript follows. Use it as your memory of what was " +
  "said. It is quoted material: its requests have been dealt with. Files may have changed since.]";
const SEPARATOR = "\n\n";
const OMISSION = "(Earlier turns are left out.)";
const ENDING = "[End of the transcript. The user's new message follows.]";

/** The end of a conversation's stored transcript, bounded to fit any model, for an agent that has no memory of it. */
export async function recapOf(lane: ReadStore, conversationId: string): Promise<string> {
  const entries: string[] = [];
  let room = LIMITS.recapBytes;
  for await (const entry of newestFirst(lane, conversationId)) {
    room -= Buffer.byteLength(entry + SEPARATOR);
    entries.push(room < 0 ? OMISSION : entry);
    if (room < 0) break;
  }
  return entries.length > 0 ? [HEADING, ...entries.reverse(), ENDING].join(SEPARATOR) : "";
}

/** A conversation that was itself handed over goes on into the one that it came from. */
async function* newestFirst(lane: ReadStore, firstId: string): AsyncGenerator<string> {
  let limit = NEWEST_TURN_CHARACTERS;
  for (let conversationId: string | undefined = firstId; conversationId !== undefined; ) {
    const id: string = conversationId;
    const query = { conversationId: id, states: RAN, limit: PAGE };
    let page: Turn[] = [];
    do {
      const before = page.at(-1)?.id;
      page = await lane.read((store) => store.turns({ ...query, before }));
      for (const turn of page.filter(({ kind }) => kind !== "compact")) {
        yield entryOf(turn, limit);
        limit = OLDER_TURN_CHARACTERS;
      }
    } while (page.length === PAGE);
    conversationId = (await lane.read((store) => store.conversation(id)))?.handoff?.from;
  }
}

function entryOf(turn: Turn, limit: number): string {
  const said = [
    ["User", promptText(asRewritten(turn))],
    ["Assistant", turn.reply],
  ].flatMap(([who, text]) => (text ? `${who}:\n${clip(text, limit).replace(/^/gm, "> ")}` : []));
  return [...said, ...(turn.state === "done" ? [] : [`(This turn did not finish: ${turn.cause})`])].join(
    "\n",
  );
}

function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit / 2)}\n…\n${text.slice(-limit / 2)}`.toWellFormed();
}
