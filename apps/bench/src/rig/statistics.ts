/** By nearest rank, so the result is always a value that was seen. */
export function percentile(values: readonly number[], percent: number): number {
  const value = values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1];
  if (value === undefined) throw new Error("There is nothing to take a percentile of.");
  return value;
}

export function median(values: readonly number[]): number {
  const lower = percentile(values, 50);
  const upper = values.toSorted((a, b) => a - b)[values.length >> 1] ?? lower;
  return (lower + upper) / 2;
}

/** Runs an action several times, one after another, and returns each result. */
export async function repeat<Result>(
  times: number,
  action: (index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let index = 0; index < times; index++) results.push(await action(index));
  return results;
}

/** In milliseconds. */
export async function time(action: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await action();
  return performance.now() - began;
}

/** The median of a few runs, or of as many as begin within two seconds. */
export async function typicalTime(action: () => Promise<unknown>, runs = 5): Promise<number> {
  const deadline = performance.now() + 2000;
  const times: number[] = [];
  do times.push(await time(action));
  while (times.length < runs && performance.now() < deadline);
  return median(times);
}
