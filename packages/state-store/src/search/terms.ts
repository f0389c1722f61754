// A term is a number that stands for a few characters in a row, or for a label such as a turn's channel.
// Several may share a number. That only makes a search look at a turn in vain, since every match is checked.
// Stored segments hold these numbers, so a change here has to come with a migration that drops the segments.

/** From here on, scripts such as Chinese have so many characters that two say as much as three do before it. */
const FIRST_WIDE = 0x2e80;

// Single characters are their own code, so the numbers below this are theirs.
const WIDE_PAIRS = { first: 0x10000, bits: 15 };
const NARROW_RUNS = { first: 0x18000, bits: 14 };
const LABELS = { first: 0x1c000, bits: 14 };
/** Three letters or spaces share no number, since a search for just those has no other term that says much. */
const FIRST_PLAIN_RUN = 0x20000;
const LONG_RUNS = { first: 0x28000, bits: 16 };

export const TERM_COUNT = 0x38000;

const SPACE = 0x20;
const JOINT_MARGIN = 3;
const SEED = 0x2545f491;

function termIn({ first, bits }: typeof LABELS, value: number): number {
  const mixed = Math.imul(value, 0x9e3779b1);
  return first + (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> (32 - bits));
}

function extend(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

/** Five bits for a space or a letter from a to z, and 0 for any other character. */
function plainCode(code: number): number {
  if (code === SPACE) return 27;
  return code >= 0x61 && code <= 0x7a ? code - 0x60 : 0;
}

function hashOf(text: string, from: number, to: number): number {
  let hash = SEED;
  for (let at = from; at < to; at++) hash = extend(hash, text.charCodeAt(at));
  return hash;
}

/**
 * Calls `use` with every term of a folded text, repeats included. A part of the text has no others.
 * The terms are its runs of up to five characters, or three in a wide script, and its joints between words.
 */
export function eachTerm(text: string, use: (term: number) => void): void {
  // Nearly every turn has the pieces of common words, and only joints tell their order. A joint has a fixed
  // margin and not whole words, since a search may begin or end inside a word.
  const joint = (firstSpace: number, lastSpace: number): void => {
    const from = firstSpace - JOINT_MARGIN;
    const to = lastSpace + JOINT_MARGIN + 1;
    if (from >= 0 && to <= text.length) use(termIn(LONG_RUNS, hashOf(text, from, to)));
  };
  // The hashes of the runs of that many characters that end at the last one.
  let [one, two, three, four] = [0, 0, 0, 0];
  let narrowLength = 0;
  let plainLength = 0;
  let plainRun = 0;
  let earlierSpace = -1;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const five = extend(four, code);
    four = extend(three, code);
    three = extend(two, code);
    two = extend(one, code);
    one = extend(SEED, code);
    narrowLength = code < FIRST_WIDE ? narrowLength + 1 : 0;
    const plain = plainCode(code);
    plainLength = plain > 0 ? plainLength + 1 : 0;
    plainRun = ((plainRun << 5) | plain) & 0x7fff;

    use(code);
    if (at >= 1) use(termIn(narrowLength >= 2 ? NARROW_RUNS : WIDE_PAIRS, two));
    if (plainLength >= 3) use(FIRST_PLAIN_RUN + plainRun);
    else if (at >= 2) use(termIn(narrowLength >= 3 ? NARROW_RUNS : LONG_RUNS, three));
    if (narrowLength >= 4) use(termIn(LONG_RUNS, four));
    if (narrowLength >= 5) use(termIn(LONG_RUNS, five));
    if (code === SPACE) {
      // In "returns the server", these are "the ser" and "rns the ser".
      joint(at, at);
      joint(earlierSpace, at);
      earlierSpace = at;
    }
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
