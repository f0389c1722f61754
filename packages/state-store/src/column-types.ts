const PARSERS: Readonly<Record<number, (text: string) => unknown>> = {
  16: (text) => text === "t", // boolean
  20: Number, // bigint
  23: Number, // integer
  114: JSON.parse, // json
  1700: Number, // numeric
};

/** How a value of a type is read: alike on both engines, whatever parsers an embedder has given pg. */
export function getTypeParser(oid: number): (text: string) => unknown {
  return PARSERS[oid] ?? String;
}
