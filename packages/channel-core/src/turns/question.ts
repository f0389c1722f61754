import type { Question } from "@coffer/agent-registry";
import { buttonFor } from "../delivery/buttons.ts";
import { composeNotice } from "../delivery/compose.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import { excerpt } from "../support/clean.ts";
import { demand } from "../support/demand.ts";
import type { LaneDraft } from "./lane-draft.ts";
import type { OwnerRequest } from "./open-request.ts";
import { keptDetail, recordRequest, withOutcome } from "./steps.ts";

/** A question: a numbered list, with buttons where one tap can answer it. */
export function question(
  settings: ChannelSettings,
  id: string,
  { text, options, multiple = false }: Question,
): OwnerRequest<string | undefined> {
  const { messages, clean } = settings;
  const hasLabels = Array.isArray(options) && options.every((option) => typeof option?.label === "string");
  demand(typeof text === "string" && hasLabels, "A question", '{ text, options: [{ label: "…" }] }');

  /** The labels that an answer names by number or by name, if that is all it does. */
  function chosenLabels(answer: string): string | undefined {
    const words = multiple ? answer.split(/[\s,;，、]+/).filter(Boolean) : [answer];
    const labels = words.map(
      (word) => options[Number(/^(\d+)[.)。、]?$/.exec(word.normalize("NFKC"))?.[1]) - 1]?.label,
    );
    if (labels.length > 0 && labels.every((label) => label !== undefined))
      return [...new Set(labels)].join(", ");
    return options.find(({ label }) => label.toLowerCase() === answer.toLowerCase())?.label;
  }

  function settle(draft: LaneDraft, answer: string): { result: string; note: string } {
    const result = chosenLabels(answer) ?? answer;
    if (draft.running)
      draft.saveTurn(withOutcome(draft.running, id, keptDetail(clean(result)), draft.person.key));
    return { result, note: messages.answered(excerpt(clean(result), 200)) };
  }

  return {
    unanswered: undefined,
    expiryNote: messages.questionExpired,
    open(draft) {
      const lines = options.map(({ label, description }) =>
        description ? `${label} – ${description}` : label,
      );
      const buttons = (multiple ? [] : options).flatMap(({ label }, index) =>
        buttonFor(clean(label), { kind: "request", target: id, choice: `${index + 1}` }),
      );
      recordRequest(draft, id, "question", clean([text, ...lines].join("\n")));
      return composeNotice(settings, messages.question(text, lines, multiple), { buttons });
    },
    choose: settle,
    reply: settle,
  };
}
