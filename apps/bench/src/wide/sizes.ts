import type { Column, Figure } from "../measure.ts";
import type { Lab } from "../rig/lab.ts";

/** One column for a usual size and one for ten times that. The trial gets its size already scaled. */
export function usualAndTenfold(
  usual: number,
  unit: string,
  trial: (lab: Lab, size: number) => Promise<Figure[]>,
): Column[] {
  return [usual, usual * 10].map((size) => ({
    heading: `${size.toLocaleString("en")} ${unit}`,
    contender: "coffer",
    trial: (lab) => trial(lab, lab.scaled(size)),
  }));
}
