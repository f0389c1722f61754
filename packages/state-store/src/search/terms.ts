// A term is a number that stands for a few characters in a row, or for a label such as a turn's channel.
// Several may share a number. That only makes a search look at a turn in vain, since every match is checked.
// Stored segments hold these numbers, so a change here has to come with a migration that drops the segments.

/** From here on, scripts such as Chinese have so many characters that two say as much as three do before it. */
const FIRST_WIDE = 0x2e80;

// Single characters are their own code, so the numbers below this are theirs.
const WIDE_PAIRS = { first: 0x10000, bits: 15 };
const NARROW_RUNS = { first: 0x18000, bits: 14 };
const LABELS = { first: 0x1c000, bits: 14 };
const JOINTS = { first: 0x20000, bits: 16 };

export const TERM_COUNT = 0x30000;

const SPACE = 0x20;

function termIn({ first, bits }: typeof LABELS, value: number): number {
  const mixed = Math.imul(value, 0x9e3779b1);
  return first + (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> (32 - bits));
}

function pair(a: number, b: number): number {
  return termIn(a >= FIRST_WIDE || b >= FIRST_WIDE ? WIDE_PAIRS : NARROW_RUNS, (a << 16) | b);
}

function hashOf(text: string, from: number, to: number): number {
  let hash = to - from;
  for (let at = from; at < to; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

/**
 * Calls `use` with every term of a folded text, repeats included. A part of the text has no others.
 * Nearly every turn has the pieces of common words, so terms also cover the joints between words, which tell
 * their order. They take a fixed number of characters and not whole words, since a search may begin or end in one.
 */
export function eachTerm(text: string, use: (term: number) => void): void {
  const joint = (first: number, last: number, margin: number): void => {
    const from = first - margin;
    const to = last + margin + 1;
    if (from >= 0 && to <= text.length) use(termIn(JOINTS, hashOf(text, from, to)));
  };
  let a = 0;
  let b = 0;
  let lastSpace = -1;
  for (let at = 0; at < text.length; at++) {
    const c = text.charCodeAt(at);
    use(c);
    if (at > 0) use(pair(b, c));
    if (at > 1) {
      const isNarrow = a < FIRST_WIDE && b < FIRST_WIDE && c < FIRST_WIDE;
      use(termIn(isNarrow ? NARROW_RUNS : JOINTS, Math.imul(a + 1, 0x2545f491) ^ ((b << 16) | c)));
    }
    if (c === SPACE) {
      // In "returns the server", these are "ns th", "rns the" and, around the middle word, "rns the ser".
      joint(at, at, 2);
      joint(at, at, 3);
      joint(lastSpace, at, 3);
      if (at - lastSpace <= 3) joint(lastSpace, at, 1);
      lastSpace = at;
    }
    a = b;
    b = c;
  }
}

/** `latest` marks a conversation's last turn within the segment. */
export function label(
  kind: "any" | "latest" | "channel" | "peer" | "conversation" | "state",
  value = "",
): number {
  const text = `${kind} ${value}`;
  return termIn(LABELS, hashOf(text, 0, text.length));
}
