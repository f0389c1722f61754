import { unescape as percentDecode } from "node:querystring";
import { isRecord } from "./fill.ts";

const SECRET_NAME =
  /(KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|AUTHORIZATION|(^|_)(PASS|PAT|AUTH))$/i;
const PATH_OR_SWITCH = /^(~?\/|(true|false|enabled|disabled|required|optional)$)/i;
const PUBLIC_NAME = /(^|_)(PUBLIC|PUBLISHABLE)_?KEY$/i;
/** Keys that identify data, and are not credentials. */
const HARMLESS_KEY =
  /(^|_)(PARTITION|SORT|RANGE|PRIMARY|FOREIGN|SHARD|ROUTING|CACHE|OBJECT|S3|IDEMPOTENCY|PROJECT|ISSUE)_?KEY$/i;
/** `KEY`, `TOKEN` and `AUTH` have other meanings, so under these names the value must also look like a secret. */
const AMBIGUOUS_NAME = /(KEY|TOKEN|AUTH)$/i;
const CREDENTIAL_NAME = /(API|ACCESS|SECRET|PRIVATE|AUTH|BOT|ADMIN|MASTER|ENCRYPTION|SIGNING)_?(KEY|TOKEN)$/i;
/** Such as `customer_id`, `createdAt`, `address_line1` or `<|endoftext|>`. */
const IDENTIFIER =
  /^\W{0,2}(?:[a-z]{1,12}(?:[A-Z][a-z]{1,12})?|[A-Z]{1,12})(?:[-_.: ](?:[a-z]{1,12}|[A-Z]{1,12}))?(?:[_.](?:[a-z]{1,12}|[A-Z]{1,12}))?\d?\W{0,2}$/;
/** What an example file has in a secret's place. */
const PLACEHOLDER =
  /^(<.*>|\$\{\w+\}|your[-_ ][a-z_ -]+|change[-_]?me|not[-_](needed|required|set|used)|x+|\*+)$/i;
const SECRET_VALUE = /secret|passw|(?=[a-z]{0,15}\d)[a-z\d]{16}/i;
const FILE_NAME = /^(\.\.?\/|[\w./-]+\.(json|pem|key|p12)$)/;
const SHORTEST_GUESSED = 8;

/** Every string in a value, however deep. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string" || typeof value === "number") return [String(value).trim()];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

function isSecret(name: string, value: string): boolean {
  if (!SECRET_NAME.test(name) || PUBLIC_NAME.test(name)) return false;
  if ([PATH_OR_SWITCH, PLACEHOLDER, FILE_NAME].some((pattern) => pattern.test(value))) return false;
  if (!AMBIGUOUS_NAME.test(name) || CREDENTIAL_NAME.test(name) || SECRET_VALUE.test(value)) return true;
  return !HARMLESS_KEY.test(name) && !IDENTIFIER.test(value);
}

/** The values of variables that look secret by name and value, and the passwords in any URL. */
export function secretLooking(variables: unknown): string[] {
  if (!isRecord(variables)) return [];
  return Object.entries(variables)
    .flatMap(([name, value]) =>
      stringsIn(value).flatMap((text) => (isSecret(name, text) ? [text] : passwordsIn(text))),
    )
    .filter((text) => text.length >= SHORTEST_GUESSED);
}

/**
 * A URL's password: as written, decoded, and as HTTP's Basic authentication sends it, which a server's
 * error may quote. One that only repeats the user's name is no secret.
 */
export function passwordsIn(url: string): string[] {
  if (!URL.canParse(url)) return [];
  const { username, password, searchParams } = new URL(url);
  const login = password && Buffer.from(percentDecode(`${username}:${password}`)).toString("base64");
  return [password, percentDecode(password), login, ...searchParams.getAll("password")].filter(
    (text) => text !== "" && text !== username,
  );
}
