import { CofferError, errorMessage, isCofferError, removeDirectory } from "@coffer/agent-registry";
import { isLeaseLost } from "../commit/committer.ts";
import { Draft } from "../commit/draft.ts";
import { discardCopy } from "../delivery/files.ts";
import type { JobOf } from "../intake/inbox-job.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import { splitLaneId } from "../store/lane-id.ts";
import { actorOf, personBusy } from "../store/people.ts";
import type { Conversation, Person } from "../store/records.ts";
import type { Forgotten } from "../store/store.ts";
import { DAY_MS } from "../support/durations.ts";
import { removeAttachments } from "../turns/attachment-folder.ts";
import type { LaneParts } from "../turns/lane-draft.ts";
import type { Lanes } from "../turns/lanes.ts";
import { endOrphanedTurn } from "../turns/turn-records.ts";
import { workplaceOf } from "../turns/turn-request.ts";

const OUTCOME = "erasure";
const OUTCOME_KEPT_MS = DAY_MS;
const PAGE = 1000;

/** What came of a `forget` job. It is stored, since the operator may be waiting on another instance. */
export type ErasureOutcome = Forgotten | { readonly code: string; readonly message: string };

export async function erasureOutcome(
  { store, name }: ChannelSettings,
  jobId: string,
): Promise<ErasureOutcome | undefined> {
  const [record] = await store.records(name, OUTCOME, { key: jobId });
  return record?.value as ErasureOutcome | undefined;
}

/** Erases people on a channel's leader. */
export class Erasures {
  readonly #parts: LaneParts;
  readonly #lanes: Lanes;
  readonly #underWay = new Map<string, Promise<unknown>>();

  constructor(parts: LaneParts, lanes: Lanes) {
    this.#parts = parts;
    this.#lanes = lanes;
  }

  /** Pending while that person is being erased. What comes for them meanwhile must wait for it. */
  of(personKey: string): Promise<unknown> | undefined {
    return this.#underWay.get(personKey);
  }

  async run(job: JobOf<"forget">): Promise<void> {
    const key = actorOf(job);
    const erasure = (this.of(key) ?? Promise.resolve()).then(() => this.#runOnce(job));
    const ended = erasure.catch(() => {});
    this.#underWay.set(key, ended);
    await ended;
    if (this.of(key) === ended) this.#underWay.delete(key);
    return erasure;
  }

  async #runOnce({ id, chatId, senderId }: JobOf<"forget">): Promise<void> {
    const { settings, committer, roster } = this.#parts;
    // A second erasure would take what they have said since.
    if (await committer.waitOutOutage(() => settings.store.wasReceived(settings.name, id))) return;
    const person = roster.person({ chatId, senderId, senderName: null });
    const draft = new Draft(settings);
    let outcome: ErasureOutcome;
    try {
      outcome = await this.#lanes.erase(person.key, () => this.#erase(person));
      const name = person.name && { sender_name: person.name };
      draft.audit("CHANNEL_PERSON_FORGOTTEN", "operator", { sender_id: senderId, ...name, ...outcome });
    } catch (error) {
      if (isLeaseLost(error)) throw error;
      // Left in the inbox, it would be tried again when nobody expects it.
      outcome = isCofferError(error, "PERSON_BUSY")
        ? { code: "PERSON_BUSY", message: errorMessage(error) }
        : {
            code: "FORGET_FAILED",
            message: `The erasure was cut short: ${settings.describe(error)} Mend that, and run it again to finish.`,
          };
    }
    draft.add({ type: "event-received", eventId: id });
    const expiresAt = Date.now() + OUTCOME_KEPT_MS;
    draft.add({ type: "record-saved", record: { kind: OUTCOME, key: id, value: { ...outcome }, expiresAt } });
    await committer.commit(draft);
  }

  /** The store goes last, since it tells where the rest is. So an erasure that is cut short can be repeated. */
  async #erase(person: Person): Promise<Forgotten> {
    const { settings, committer, outbox, schedules, roster } = this.#parts;
    const { store, name: channel } = settings;
    const pairings = await store.pairings({ channel, person: person.key });
    const peerIds = new Set(pairings.map(({ peerId }) => peerId));
    const isTheirs = ({ laneId }: { laneId: string }): boolean => peerIds.has(splitLaneId(laneId).peerId);

    const draft = new Draft(settings);
    for (const turn of (await store.openTurns(channel)).filter(isTheirs)) {
      if (roster.peer(splitLaneId(turn.laneId).peerId)) throw personBusy();
      endOrphanedTurn(draft, turn);
    }
    for (const schedule of [...peerIds].flatMap((peerId) => schedules.of(peerId)))
      schedules.remove(draft, schedule, { actor: "operator", reason: "forgotten" });
    await committer.commit(draft);
    await committer.confirmed();

    const unsent = (await store.outbox(channel)).filter(isTheirs);
    outbox.discard(peerIds);
    for (const { content } of unsent) await discardCopy(settings.spool, content);
    await forgetInAgents(settings, person, await conversationsIn(settings, isTheirs));
    // They may have had either role before.
    await removeDirectory(settings.forPerson({ ...person, role: "member" }).workspace);
    await removeAttachments(settings.workspace, async (id) =>
      (await store.turns({ id, limit: 1 })).some(isTheirs),
    );
    return committer.waitOutOutage(() => store.forget(channel, person.key));
  }
}

async function conversationsIn(
  { store, name: channel }: ChannelSettings,
  isWanted: (conversation: Conversation) => boolean,
): Promise<Conversation[]> {
  const wanted: Conversation[] = [];
  let page: Conversation[] = [];
  do {
    page = await store.conversations({ channel, limit: PAGE, before: page.at(-1)?.id });
    wanted.push(...page.filter(isWanted));
  } while (page.length === PAGE);
  return wanted;
}

async function forgetInAgents(
  settings: ChannelSettings,
  person: Person,
  conversations: readonly Conversation[],
): Promise<void> {
  const peer = { chatId: "", senderId: person.senderId };
  const workplace = workplaceOf({ settings: settings.forPerson(person), peer, person, threadId: undefined });
  const agents = settings.agents.all();
  // Agents share a person's caches, so all must have stopped before any deletes.
  for (const { id, agentKey } of conversations) await settings.agents.get(agentKey)?.provider.release?.(id);
  for (const agent of agents) {
    const own = conversations.filter(({ agentKey }) => settings.agents.get(agentKey) === agent);
    try {
      await agent.provider.forget?.(
        workplace,
        own.map(({ id, resume }) => ({ id, resume })),
      );
    } catch (error) {
      throw new CofferError(
        "FORGET_FAILED",
        `${agent.key} could not erase its files (${errorMessage(error)}).`,
      );
    }
  }
}
