/** Where a secret, or a telling part of one, lies in a text. */
export type Finding = readonly [start: number, end: number];

interface Secret {
  readonly value: string;
  /** The secret, or the part of it that is private, as `bare` gives it. */
  readonly bare: string;
  /** The shortest part that can count. */
  readonly shortest: number;
}

/** What can lie between a secret's characters unseen, or spell one of them: styling, escapes and white space. */
const DRESS =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: terminal colour codes begin with ESC.
  /\x1b\[[\d;]{0,40}m|%[2-7][\da-f]|&#\d{1,7};|&#x[\da-f]{1,6};|&[a-z]{2,16};|<\/?[a-z]{1,6}>|[*_~`\\[\]&\s\p{Cc}\p{Cf}]/giu;
/** The same with a link's target, which the reader does not see between the label and what follows. */
const DRESS_AND_TARGETS = new RegExp(String.raw`\]\([^\s()[\]]{0,2000}\)|${DRESS.source}`, DRESS.flags);
const PLAIN_CHARACTER = /^[^*_~`\\[\]&\s\p{C}]$/u;
/** A large file is searched in overlapping slices, so that the search needs little memory. */
const SLICE = 65_536;
const OVERLAP = 4096;
const WINDOW = 6;
const PLACES_PER_WINDOW = 4;
const HASH_MASK = 2 ** (WINDOW * 3) - 1;
/** Between a letter and a digit, or from lower to upper case. Words and numbers have few of these, and keys many. */
const CHANGE = /[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[a-zA-Z])/g;
const JSON_WEB_TOKEN = /^eyJ[\w-]+\.[\w-]+\.([\w-]+)$/;

/** Makes a function that finds these secrets however they are styled, and any part that gives much of one away. */
export function secretFinder(values: readonly string[]): (text: string) => Finding[] {
  const places = new Map<string, { secret: Secret; at: number }[]>();
  // Spares nearly every position of a text the look-up in `places`.
  const hashes = new Uint8Array(HASH_MASK + 1);
  for (const secret of values.map(describeSecret)) {
    for (let at = 0, hash = 0; at < secret.bare.length; at++) {
      hash = nextHash(hash, secret.bare, at);
      const start = at + 1 - WINDOW;
      if (start < 0) continue;
      hashes[hash] = 1;
      const window = secret.bare.slice(start, at + 1);
      const known = places.get(window) ?? [];
      if (known.filter((place) => place.secret === secret).length === PLACES_PER_WINDOW) continue;
      places.set(window, [...known, { secret, at: start }]);
    }
  }

  function search(text: string, dress: RegExp): Finding[] {
    const shown = bare(text, dress);
    let locate: ReturnType<typeof locator> | undefined;
    const found: Finding[] = [];
    for (let at = 0, hash = 0, judged = 0; at < shown.length; at++) {
      hash = nextHash(hash, shown, at);
      const start = at + 1 - WINDOW;
      if (!hashes[hash] || start < judged) continue;
      for (const { secret, at: from } of places.get(shown.slice(start, at + 1)) ?? []) {
        let length = WINDOW;
        while (from + length < secret.bare.length && shown[start + length] === secret.bare[from + length])
          length++;
        if (length < Math.min(secret.shortest, secret.bare.length)) continue;
        locate ??= locator(text, dress);
        const place: Finding = [locate(start)[0], locate(start + length - 1)[1]];
        if (!givesAway(secret, shown.slice(start, start + length), text.slice(...place))) continue;
        found.push(place);
        judged = Math.max(judged, start + length - WINDOW + 1);
      }
    }
    return found;
  }

  return (text) => {
    const found: Finding[] = [];
    for (let offset = 0; offset < text.length; offset += SLICE) {
      const slice = text.slice(offset, offset + SLICE + OVERLAP);
      for (const dress of slice.includes("](") ? [DRESS, DRESS_AND_TARGETS] : [DRESS]) {
        for (const [start, end] of search(slice, dress)) found.push([offset + start, offset + end]);
      }
    }
    return found;
  };
}

function nextHash(hash: number, text: string, at: number): number {
  return ((hash << 3) ^ (text.charCodeAt(at) & 7) ^ ((text.charCodeAt(at) >> 3) & 7)) & HASH_MASK;
}

function describeSecret(value: string): Secret {
  // A token's header and claims are much the same in every other token.
  const own = bare(JSON_WEB_TOKEN.exec(value)?.[1] ?? value, DRESS);
  // A URL's host is no secret, and its password is listed by itself.
  if (value.includes("://")) return { value, bare: own, shortest: own.length };
  // Key files and certificates share long stretches.
  if (value.includes("-----BEGIN")) return { value, bare: own, shortest: 48 };
  return { value, bare: own, shortest: Math.min(12, Math.max(8, Math.floor(own.length / 2))) };
}

/** `part` is what matched, and `written` how the text has it. */
function givesAway(secret: Secret, part: string, written: string): boolean {
  const changes = part.match(CHANGE)?.length ?? 0;
  if (changes >= (part.length < 16 ? 3 : 2)) return true;
  // A secret made of words must not blank those words: `test_token` is not "test token".
  if (/\s/.test(written) && !/\s/.test(secret.value)) return false;
  if (part.length >= 16) return part.length >= secret.bare.length * 0.45;
  return part === secret.bare && underscores(written) >= underscores(secret.value);
}

function underscores(text: string): number {
  return text.split("_").length - 1;
}

/** The characters that a reader takes in. */
function bare(text: string, dress: RegExp): string {
  return text.replace(dress, spelled);
}

/** The one character that an escape stands for, or nothing. */
function spelled(dress: string): string {
  if (dress.length < 3 || (dress[0] !== "%" && dress[1] !== "#")) return "";
  const digits = dress.replace(/^%/, "0x").replace(/^&#/, "0").replace(/;$/, "");
  const character = String.fromCharCode(Number(digits));
  return PLAIN_CHARACTER.test(character) ? character : "";
}

/** Makes a function that says where a character of `bare(text)` is written. It reads only as far as it is asked. */
function locator(text: string, dress: RegExp): (index: number) => Finding {
  const matches = text.matchAll(dress);
  /** For each piece of dress: its place in the bare text, its length there, and its place in `text`. */
  const pieces: { at: number; kept: number; place: Finding }[] = [];
  let dropped = 0;
  let ended = false;
  return (index) => {
    while (!ended && (pieces.at(-1)?.at ?? 0) <= index) {
      const match = matches.next().value;
      ended = !match;
      if (!match) break;
      const kept = spelled(match[0]).length;
      pieces.push({ at: match.index - dropped, kept, place: [match.index, match.index + match[0].length] });
      dropped += match[0].length - kept;
    }
    const piece = pieces.findLast(({ at }) => at <= index);
    if (piece?.kept && piece.at === index) return piece.place;
    const start = piece ? piece.place[1] + index - piece.at - piece.kept : index;
    return [start, start + 1];
  };
}
