import { CONTENDERS, type ContenderName } from "../contenders/contender.ts";
import type { Column, Goal, Trial } from "../measure.ts";

export function sideBySide(trials: Partial<Record<ContenderName, Trial>>): Column[] {
  return (Object.entries(trials) as [ContenderName, Trial][]).map(([contender, trial]) => ({
    heading: CONTENDERS[contender],
    contender,
    trial,
  }));
}

export const atMost = (limit: number, beside?: ContenderName): Goal => ({ bound: "at most", limit, beside });
export const atLeast = (limit: number, beside: ContenderName): Goal => ({ bound: "at least", limit, beside });
