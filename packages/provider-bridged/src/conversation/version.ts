import { CofferError, type Translated } from "@coffer/agent-registry";

/** The error for a CLI older than `needed`, or undefined. One that does not name its version is too old. */
export function tooOld(
  agent: string,
  version: string | undefined,
  needed: string,
  remedy: Translated,
): CofferError | undefined {
  if (version && version.localeCompare(needed, "en", { numeric: true }) >= 0) return undefined;
  const installed = version ? `${agent} ${version}` : `This ${agent}`;
  return new CofferError("AGENT_TOO_OLD", {
    en: `${installed} is too old: Coffer needs ${needed} or later. ${remedy.en}`,
    zh: `${version ? installed : agent} 版本过旧：Coffer 需要 ${needed} 或更高版本。${remedy.zh}`,
  });
}
