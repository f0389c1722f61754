import type { Language } from "@coffer/agent-registry";
import type { Person } from "../store/records.ts";
import { dateFormat } from "./wall-clock.ts";

const LOCALES: Readonly<Record<Language, string>> = { en: "en-GB", zh: "zh-CN" };
const OFFSET = /^(?:utc|gmt)?\s*([+-])0?(\d{1,2})(?::?00)?$/i;
const OTHER_NAMES: Readonly<Record<string, string>> = {
  beijing: "Asia/Shanghai",
  北京: "Asia/Shanghai",
  上海: "Asia/Shanghai",
};

/** The person's own, else the gateway's. */
export function timeZoneOf(person: Person): string {
  return person.timeZone ?? dateFormat("en", {}).resolvedOptions().timeZone;
}

/** The IANA name for a zone typed as `Europe/Berlin`, `new york` or `UTC+8`, in any letter case. */
export function parseTimeZone(typed: string): string | undefined {
  const [, sign, hours] = OFFSET.exec(typed) ?? [];
  const name = typed.trim().replace(/\s+/g, "_").toLowerCase();
  const byCity = Intl.supportedValuesOf("timeZone").find((zone) => zone.toLowerCase().endsWith(`/${name}`));
  // The database's names for offsets have the sign the other way round.
  const byOffset = sign && `Etc/GMT${sign === "+" ? "-" : "+"}${hours}`;
  const timeZone = byOffset ?? byCity ?? (Object.hasOwn(OTHER_NAMES, name) ? OTHER_NAMES[name] : name);
  // An abbreviation such as CST or IST means several zones.
  if (!timeZone?.includes("/") && name !== "utc" && name !== "gmt") return undefined;
  try {
    return Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

/** Such as `Mon 4 Jan, 09:00`, with the year if it is not this one. */
export function formatTime(at: number, timeZone: string, language: Language): string {
  const year = new Date(at).getUTCFullYear() === new Date().getUTCFullYear() ? undefined : "numeric";
  const fields = {
    weekday: "short",
    year,
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
  } as const;
  return dateFormat(LOCALES[language], { ...fields, hourCycle: "h23", timeZone }).format(at);
}
