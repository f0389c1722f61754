import type { Json, Role } from "@coffer/agent-registry";
import type { Address, Envelope } from "../adapter/envelope.ts";
import type { Answer } from "../delivery/answers.ts";
import type { PairingCode } from "../store/records.ts";
import type { NewSchedule } from "../turns/schedule-records.ts";
import type { UnattendedTurn } from "../turns/unattended.ts";

/** Someone who is to become a peer. */
export interface Claimant extends Address {
  readonly senderId: string | null;
  readonly senderName: string | null;
  readonly language?: string;
}

/**
 * Whatever a channel's leader must do. It is plain JSON because any other instance leaves it in the inbox,
 * which makes its shape stored data. The id makes doing it twice harmless.
 */
export type InboxJob = { readonly id: string } & (
  | {
      readonly type: "message";
      /** Empty if its sender joins just before it. */
      readonly peerId: string;
      readonly envelope: Envelope;
      /** It held a secret, which the gate has taken out. */
      readonly blanked?: boolean;
      /** It replies to an unattended turn. */
      readonly continues?: Answer;
    }
  | { readonly type: "redeem"; readonly hash: string; readonly claimant: Claimant }
  | {
      readonly type: "refuse";
      readonly chatId: string;
      readonly senderId: string | null;
      readonly reason: string;
      /** Refusals since the last record that got none of their own. */
      readonly unrecorded: number;
    }
  | { readonly type: "move-chat"; readonly from: string; readonly to: string }
  /** With no value, the key is deleted. */
  | {
      readonly type: "adapter-state";
      readonly key: string;
      readonly value?: Json;
      readonly expiresAt?: number;
      readonly person?: string;
    }
  | { readonly type: "issue-code"; readonly code: PairingCode }
  | { readonly type: "cancel-codes"; readonly codeIds: readonly string[] }
  | { readonly type: "admit"; readonly claimant: Claimant; readonly role?: Role }
  /** Someone who needs no code has written: a listed member, or anyone of the channel's in an open group. */
  | { readonly type: "join"; readonly claimant: Claimant }
  | { readonly type: "unpair"; readonly peerIds: readonly string[] }
  | { readonly type: "stop-turn"; readonly laneId: string; readonly turnId: string }
  | {
      readonly type: "forget";
      readonly chatId: string;
      readonly senderId: string | null;
    }
  | { readonly type: "set-enabled"; readonly enabled: boolean }
  | {
      readonly type: "prompt";
      readonly laneId: string;
      readonly agentKey?: string;
      readonly turn: UnattendedTurn;
    }
  | {
      readonly type: "schedule";
      readonly action: "create";
      readonly peerId: string;
      readonly schedule: NewSchedule;
    }
  | {
      readonly type: "schedule";
      readonly action: "run" | "pause" | "resume" | "remove";
      readonly scheduleId: string;
    }
  | {
      readonly type: "adopt";
      readonly laneId: string;
      readonly conversationId: string;
      readonly agentKey: string;
      readonly title: string | null;
      readonly resume: Json;
      /** The terminal session's id, if the operator gave one. */
      readonly session: string | null;
    }
  | {
      readonly type: "notify";
      readonly peerId: string;
      readonly alsoPeerIds?: readonly string[];
      readonly text: string;
    }
);

export type JobOf<Type extends InboxJob["type"]> = Extract<InboxJob, { type: Type }>;

const KNOWN: Readonly<Record<InboxJob["type"], true>> = {
  message: true,
  redeem: true,
  refuse: true,
  "move-chat": true,
  "adapter-state": true,
  "issue-code": true,
  "cancel-codes": true,
  admit: true,
  join: true,
  unpair: true,
  forget: true,
  "set-enabled": true,
  prompt: true,
  schedule: true,
  "stop-turn": true,
  notify: true,
  adopt: true,
};

/** False for a job that only a later release can do. */
export function isKnownJob(payload: unknown): payload is InboxJob {
  return Object.hasOwn(KNOWN, Object(payload).type);
}

/** Such a job is left for an instance that runs turns. */
export function startsTurn(job: InboxJob): boolean {
  return job.type === "message" || job.type === "prompt" || (job.type === "schedule" && job.action === "run");
}
