import { LANGUAGES, type Language } from "@coffer/agent-registry";
import { formatTime, parseTimeZone, timeZoneOf } from "../settings/time-zone.ts";
import { excerpt } from "../support/clean.ts";
import type { Decision } from "../turns/lane-draft.ts";
import { followTimeZone } from "../turns/schedule-records.ts";
import { answer, type Invocation } from "./command.ts";
import { bareWord } from "./parse.ts";

const NAMES: Readonly<Record<Language, { readonly label: string; readonly typed: RegExp }>> = {
  en: { label: "English", typed: /^(en([-_]\w+)*|english|英文|英语)$/ },
  zh: { label: "简体中文", typed: /^(zh([-_]\w+)*|cn|chinese|中文|简体中文|汉语)$/ },
};

/** `/language`: kept for the person. `default` goes back to following their app. */
export function languageCommand({ argument, picker }: Invocation): Decision {
  const word = bareWord(argument);
  const language = LANGUAGES.find((one) => NAMES[one].typed.test(word));
  const choices = LANGUAGES.map((one) => ({ label: NAMES[one].label, argument: one }));
  return (draft) => {
    const isChoice = language !== undefined || word === "default";
    if (isChoice) draft.updatePerson({ language });
    draft.answer(draft.messages.language, isChoice ? [] : picker("language", choices));
  };
}

/** `/timezone`: kept for the person. `default` goes back to the gateway's own. */
export function timeZoneCommand({ lane, argument }: Invocation): Decision {
  const word = bareWord(argument);
  const timeZone = parseTimeZone(word);
  if (word && word !== "default" && !timeZone)
    return answer(lane.settings.messages.timeZoneUnknown(excerpt(argument, 40)));
  return (draft) => {
    if (word) draft.updatePerson({ timeZone });
    if (word) followTimeZone(draft);
    const zone = timeZoneOf(draft.person);
    draft.answer(draft.messages.timeZone(zone, formatTime(Date.now(), zone, draft.settings.language)));
  };
}
