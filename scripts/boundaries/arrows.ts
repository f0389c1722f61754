/** The other Coffer packages that each one may depend on. `*` stands for the rest of a name. */
const ARROWS: Readonly<Record<string, readonly string[]>> = {
  "agent-registry": [],
  "audit-store": [],
  http: [],
  "channel-core": ["agent-registry"],
  "adapter-*": ["channel-core", "http"],
  "provider-*": ["agent-registry", "http"],
  "state-store": ["channel-core", "audit-store"],
  "admin-api": ["agent-registry", "channel-core", "audit-store"],
  testkit: ["*"],
};

/** The testkit runs its suites on these, so even their tests keep to the arrows. */
export const CORE: readonly string[] = ["agent-registry", "channel-core"];

const SCOPE = "@coffer/";

/** The parts of a package.json that name other packages. */
export type Manifest = Partial<
  Record<`${"d" | "devD" | "peerD" | "optionalD"}ependencies`, Readonly<Record<string, string>>>
>;

/** What is wrong with the dependencies of the library in `packages/<folder>`. */
export function arrowFaults(folder: string, manifest: Manifest): string[] {
  const allowed = Object.entries(ARROWS).find(([pattern]) => matches(pattern, folder))?.[1];
  if (!allowed) return [`${folder} has no arrows. Add it to scripts/boundaries/arrows.ts.`];
  return Object.keys({
    ...manifest.dependencies,
    ...manifest.peerDependencies,
    ...manifest.optionalDependencies,
    ...(CORE.includes(folder) && manifest.devDependencies),
  })
    .filter((name) => name.startsWith(SCOPE) && !allowed.some((pattern) => matches(SCOPE + pattern, name)))
    .map((name) => `${folder} may not depend on ${name}. It may use: ${allowed.join(", ") || "none"}.`);
}

function matches(pattern: string, name: string): boolean {
  return pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern;
}
