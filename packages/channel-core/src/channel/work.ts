import type { Address, Envelope } from "../adapter/envelope.ts";
import type { PairingCode } from "../store/records.ts";

/** Someone who is to become a peer. */
export interface Claimant extends Address {
  readonly senderId: string | null;
  readonly senderName: string | null;
}

/**
 * Whatever a channel's holder must do. It is plain JSON because any other instance leaves it in the inbox,
 * which makes its shape stored data. The id makes doing it twice harmless.
 */
export type Work = { readonly id: string } & (
  | { readonly type: "message"; readonly peerId: string; readonly envelope: Envelope }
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
  | { readonly type: "issue-code"; readonly code: PairingCode }
  | { readonly type: "admit"; readonly claimant: Claimant }
  | { readonly type: "unpair"; readonly peerIds: readonly string[] }
  | { readonly type: "set-enabled"; readonly enabled: boolean }
  | { readonly type: "notify"; readonly peerId: string; readonly text: string }
);

export type WorkOf<Type extends Work["type"]> = Extract<Work, { type: Type }>;
