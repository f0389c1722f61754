import type { ChannelSettings } from "../settings/settings.ts";
import type { Person } from "../store/records.ts";
import { excerpt } from "../support/clean.ts";
import { digest } from "../support/digest.ts";
import {
  approval,
  type Choice,
  choicesFor,
  decideApproval,
  howToAnswerFor,
  noteFor,
  presentApproval,
  type ShownApproval,
} from "./approval.ts";
import type { LaneDraft } from "./lane-draft.ts";
import type { OwnerRequest } from "./open-request.ts";

/** An owner's chat, as a place to put a member's request. */
export interface OwnerDesk {
  readonly person: Person;
  readonly settings: ChannelSettings;
  request<Result>(build: (id: string) => OwnerRequest<Result>, withdrawn: AbortSignal): Promise<Result>;
}

/** Whose turn is asking. */
export interface Asker {
  readonly person: Person;
  readonly settings: ChannelSettings;
  readonly agentKey: string;
  owners(): OwnerDesk[];
  /** Gives an owner's words to the turn, if it can take them. */
  steer(draft: LaneDraft, words: string, by: Person): void;
}

interface Verdict {
  readonly choice: Choice;
  /** Why it was denied, if the owner said. */
  readonly reason?: string;
}

/** A member's request for a way out of the sandbox. They see it and may refuse it, but only an owner can allow it. */
export function escalatedApproval(asker: Asker, asked: ShownApproval): OwnerRequest<boolean> {
  const { settings } = asker;
  // What members have allowed themselves must not cover it, even under the same key.
  const allowance = asked.allowance && { ...asked.allowance, hash: digest(`owner ${asked.allowance.hash}`) };
  const shown = { ...asked, allowance };
  const desks = asker.owners();
  const note = desks.length > 0 ? settings.messages.ownerAsked : settings.messages.noOwnerToAsk;
  return {
    ...approval(settings, shown, { choices: ["deny"], note }),
    refusal: settings.messages.onlyOwnerAllows,
    async settleElsewhere(withdrawn) {
      const answers = desks.map(async (desk) => {
        const verdict = await desk.request(
          (id) => ownersCopy(desk.settings, asker, { ...shown, id }),
          withdrawn,
        );
        return verdict ? { ...verdict, by: desk.person } : Promise.reject();
      });
      // The first owner to answer decides.
      const answer = await Promise.any(answers).catch(() => undefined);
      if (!answer) return undefined;
      const { choice, reason, by } = answer;
      return (draft) => {
        if (reason) asker.steer(draft, reason, by);
        const settlement = decideApproval(draft, shown, choice, by);
        return reason ? { ...settlement, note: settings.messages.deniedByOwner(reason) } : settlement;
      };
    },
  };
}

/** What an owner is shown. The member's lane records the answer. */
function ownersCopy(
  settings: ChannelSettings,
  { person, agentKey }: Asker,
  shown: ShownApproval,
): OwnerRequest<Verdict | undefined> {
  const { messages } = settings;
  const choices = choicesFor(shown);
  const howToAnswer = howToAnswerFor(settings, shown);
  // A name is whatever its bearer typed, so the id goes with it.
  const member = person.name ? `${excerpt(person.name, 40)} (${person.senderId})` : `${person.senderId}`;
  return {
    takesDecision: true,
    howToAnswer,
    unanswered: undefined,
    expiryNote: messages.approvalExpired,
    open: () =>
      presentApproval(settings, shown, {
        heading: messages.approvalForMember(member, agentKey, shown.tool),
        howToAnswer,
        choices,
      }),
    choose(_draft, typed) {
      const choice = choices.find((one) => one === typed);
      return choice && { result: { choice }, note: noteFor(settings, shown, choice) };
    },
    reply: (_draft, reason) => ({ result: { choice: "deny", reason }, note: messages.denied }),
  };
}
