import { isCofferError } from "@coffer/agent-registry";
import type { Receipt } from "../adapter/host.ts";
import type { CommandTable } from "../commands/table.ts";
import { Draft } from "../commit/draft.ts";
import { composeReply } from "../delivery/compose.ts";
import { destinationOf } from "../delivery/destination.ts";
import type { InboxJob, JobOf } from "../intake/inbox-job.ts";
import { Pairings } from "../intake/pairing.ts";
import { routeMessage } from "../intake/route-message.ts";
import { takeMessage } from "../intake/take-message.ts";
import { splitLaneId } from "../store/lane-id.ts";
import { actorOf } from "../store/people.ts";
import { Serial } from "../support/serial.ts";
import type { LaneParts } from "../turns/lane-draft.ts";
import type { Lanes } from "../turns/lanes.ts";
import { queueUnattended } from "../turns/unattended.ts";
import { stateChange } from "./adapter-state.ts";
import { adoptSession } from "./adoption.ts";
import { Erasures } from "./erasure.ts";
import type { Scheduler } from "./scheduler.ts";

type ChannelJob = Exclude<
  InboxJob,
  { type: "adopt" | "forget" | "message" | "prompt" | "schedule" | "stop-turn" }
>;

/** Does an active channel's jobs, each of them once however often it is given. */
export class Jobs {
  readonly #parts: LaneParts;
  readonly #commands: CommandTable;
  readonly #lanes: Lanes;
  readonly #scheduler: Scheduler;
  readonly #pairings: Pairings;
  readonly #erasures: Erasures;
  readonly #onSwitch: () => void;
  readonly #underWay = new Map<string, Promise<Receipt>>();
  /** Jobs that concern the channel as a whole are done one at a time. */
  readonly #channelJobs = new Serial();

  /** `onSwitch` is called once the channel has been enabled or disabled. */
  constructor(
    parts: LaneParts,
    commands: CommandTable,
    lanes: Lanes,
    scheduler: Scheduler,
    onSwitch: () => void,
  ) {
    this.#parts = parts;
    this.#commands = commands;
    this.#lanes = lanes;
    this.#pairings = new Pairings(parts, lanes);
    this.#erasures = new Erasures(parts, lanes);
    this.#scheduler = scheduler;
    this.#onSwitch = onSwitch;
  }

  /** `onDelay` is called if a message must wait for a slow agent. */
  run(job: InboxJob, onDelay: () => void = () => {}): Promise<Receipt> {
    const running = this.#underWay.get(job.id);
    if (running) return running;
    const receipt = this.#start(job, onDelay)
      .catch((error: unknown) => (isCofferError(error, "DUPLICATE_EVENT") ? "taken" : Promise.reject(error)))
      .finally(() => this.#underWay.delete(job.id));
    this.#underWay.set(job.id, receipt);
    return receipt;
  }

  /** Revokes the pairings that the config or an open group no longer gives. */
  reviewAccess(): Promise<void> {
    return this.#channelJobs.run("", () => this.#revokeLapsed());
  }

  /** One revocation can lead to another: a member who is no longer listed also leaves the open groups. */
  async #revokeLapsed(): Promise<void> {
    const draft = new Draft(this.#parts.settings);
    if (!(await this.#pairings.revokeLapsed(draft))) return;
    await this.#parts.committer.commit(draft);
    await this.#revokeLapsed();
  }

  async #start(job: InboxJob, onDelay: () => void): Promise<Receipt> {
    if (job.type === "adapter-state") return this.#commit(job);
    if (job.type === "adopt") {
      const lane = this.#lanes.find(job.laneId);
      return lane ? adoptSession(lane, job).then(() => "taken") : "passed";
    }
    if (job.type === "forget") return this.#erasures.run(job).then(() => "taken");
    const erasure = this.#erasureAhead(job);
    if (erasure) {
      onDelay();
      await erasure;
    }
    if (job.type === "prompt") return this.#prompt(job);
    if (job.type === "stop-turn") return this.#stopTurn(job);
    if (job.type === "schedule") return this.#scheduler.change(job).then(() => "taken");
    if (job.type !== "message") return this.#channelJobs.run("", () => this.#commit(job));
    const { chatId, senderId } = job.envelope;
    const peerId =
      job.peerId || this.#parts.roster.peersIn(chatId).find((peer) => peer.senderId === senderId)?.id;
    const route = peerId && routeMessage(this.#commands, this.#lanes, { ...job, peerId });
    return route ? takeMessage(this.#commands, route, job, onDelay) : "passed";
  }

  /** What comes for someone who is being erased belongs to their fresh start. */
  #erasureAhead(job: InboxJob): Promise<unknown> | undefined {
    const { roster } = this.#parts;
    const laneId = ("laneId" in job && job.laneId) || ("peerId" in job && job.peerId);
    const peer = laneId ? roster.peer(splitLaneId(laneId).peerId) : undefined;
    const who = peer ?? (job.type === "message" ? { senderId: null, ...job.envelope } : undefined);
    return who && this.#erasures.of(actorOf(who));
  }

  async #prompt({ id, laneId, agentKey, turn }: JobOf<"prompt">): Promise<Receipt> {
    const lane = this.#lanes.find(laneId);
    await lane?.arrivals.join(async () => {
      const key = agentKey ?? (await lane.preferredAgent())?.key ?? "";
      await lane.transact((draft) => {
        draft.add({ type: "event-received", eventId: id });
        queueUnattended(draft, { key }, turn);
      });
    });
    return "taken";
  }

  async #stopTurn({ id, laneId, turnId }: JobOf<"stop-turn">): Promise<Receipt> {
    const lane = this.#lanes.find(laneId);
    await lane?.transact((draft) => {
      draft.add({ type: "event-received", eventId: id });
      const { running } = draft;
      // It may have ended since the operator looked, and the next one must not be stopped in its place.
      if (running?.id !== turnId) return;
      draft.auditIn(draft.conversationOf(running), "CHANNEL_TURN_STOPPED", { turn_id: turnId }, "operator");
      draft.afterCommit(() => void lane.run?.interrupt("operator"));
    });
    return "taken";
  }

  async #commit(job: ChannelJob): Promise<Receipt> {
    if (job.type === "move-chat") await this.#pairings.moveChat(job.from, job.to);
    const draft = new Draft(this.#parts.settings);
    draft.add({ type: "event-received", eventId: job.id });
    if (job.type === "join") await this.#pairings.join(draft, job.claimant);
    this.#decide(draft, job);
    await this.#parts.committer.commit(draft);
    if (job.type === "unpair" || job.type === "redeem") await this.#revokeLapsed();
    return job.type === "refuse" ? "passed" : "taken";
  }

  #decide(draft: Draft, job: ChannelJob): void {
    const { roster, outbox, settings } = this.#parts;
    switch (job.type) {
      case "adapter-state":
        draft.add(stateChange(job));
        break;
      case "issue-code":
        this.#pairings.issue(draft, job.code);
        break;
      case "cancel-codes":
        this.#pairings.cancel(draft, job.codeIds);
        break;
      case "redeem":
        this.#pairings.redeem(draft, job.hash, job.claimant);
        break;
      case "admit":
        this.#pairings.admit(draft, job.claimant, "operator", { role: job.role ?? "owner" });
        break;
      case "unpair": {
        const peers = job.peerIds.flatMap((id) => roster.peer(id) ?? []);
        this.#pairings.revoke(draft, peers, "operator", "unpaired");
        break;
      }
      case "refuse": {
        const { chatId, senderId, reason, unrecorded } = job;
        draft.audit("CHANNEL_ACCESS_DENIED", actorOf(job), {
          chat_id: chatId,
          sender_id: senderId,
          reason,
          unrecorded,
        });
        break;
      }
      case "set-enabled":
        draft.add({ type: "channel-enabled", enabled: job.enabled });
        draft.audit(job.enabled ? "CHANNEL_ENABLED" : "CHANNEL_DISABLED", "operator", {});
        draft.afterCommit(() => {
          roster.enabled = job.enabled;
          this.#onSwitch();
        });
        break;
      case "notify": {
        const contents = composeReply(settings.adapter, job.text);
        for (const peer of [job.peerId, ...(job.alsoPeerIds ?? [])].flatMap((id) => roster.peer(id) ?? [])) {
          outbox.post(draft, destinationOf(peer), contents);
          draft.audit("CHANNEL_NOTIFIED", "operator", { chat_id: peer.chatId, sender_id: peer.senderId });
        }
        break;
      }
    }
  }
}
