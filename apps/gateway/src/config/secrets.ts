import { unescape as percentDecode } from "node:querystring";
import { isRecord } from "./fill.ts";

const SECRET_NAME =
  /(KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|AUTHORIZATION|(^|_)(PASS|PAT|AUTH))$/i;
const PATH_OR_SWITCH = /^(~?\/|(true|false|enabled|disabled|required|optional)$)/i;
const SHORTEST_GUESSED = 8;

/** Every string in a value, however deep. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string" || typeof value === "number") return [String(value).trim()];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** The values of variables whose names say that they are secret, and the passwords in any URL. */
export function secretLooking(variables: unknown): string[] {
  if (!isRecord(variables)) return [];
  return Object.entries(variables)
    .flatMap(([name, value]) =>
      stringsIn(value).flatMap((text) =>
        SECRET_NAME.test(name) && !PATH_OR_SWITCH.test(text) ? [text] : passwordsIn(text),
      ),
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
