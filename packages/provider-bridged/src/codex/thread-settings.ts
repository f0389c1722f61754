import { realPath } from "../workspace/paths.ts";
import type { Confinement } from "./confinement.ts";
import type { Project } from "./operator-rules.ts";

export const PROFILE = "coffer";
const PLAN_PROFILE = "coffer-plan";

/** How a thread's commands run: in the sandbox, each with an approval for want of one, or freely. */
type Mode = Confinement | "ask" | "allow";

export interface ThreadSettings {
  readonly [setting: string]: unknown;
  /** Keys of Codex's `config.toml`. */
  readonly config: object;
}

/** Without this, Codex marks the workspace as trusted, and obeys the settings that agents write there. */
export function untrusted(workspace: string): object {
  return Object.fromEntries(
    [workspace, realPath(workspace)].map((path) => [path, { trust_level: "untrusted" }]),
  );
}

/** The settings that take a thread into plan mode's permissions, or back to its own. */
export async function planPermissions(
  mode: Mode,
  planning: boolean,
  hasSandbox: () => Promise<boolean>,
): Promise<object> {
  if (mode === "ask") return {};
  if (mode !== "allow") return { permissions: planning ? PLAN_PROFILE : PROFILE };
  if (!planning) return { approvalPolicy: "on-request", sandboxPolicy: { type: "dangerFullAccess" } };
  return (await hasSandbox())
    ? { sandboxPolicy: { type: "readOnly", networkAccess: true } }
    : { approvalPolicy: "untrusted" };
}

/** What a thread is started with. A resumed thread needs all of it again. */
export function threadSettings(
  workspace: string,
  mode: Mode,
  project: Project | undefined,
  variables: Readonly<Record<string, string>>,
): ThreadSettings {
  const config = {
    projects: {
      ...(project && { [project.root]: { trust_level: "trusted" } }),
      ...untrusted(workspace),
    },
    ...(project && { project_root_markers: [project.marker] }),
    shell_environment_policy: { set: variables },
  };
  const features = {
    // They are drawn from every conversation, whoever had it.
    memories: false,
    // A skill in the workspace could name an MCP server to install.
    skill_mcp_dependency_install: false,
  };
  // Under "never" Codex refuses what it would have asked about, such as `rm -rf`.
  const common = { cwd: realPath(workspace), approvalPolicy: "on-request", approvalsReviewer: "user" };
  if (mode === "allow") return { ...common, sandbox: "danger-full-access", config: { ...config, features } };
  if (mode === "ask") {
    return {
      ...common,
      approvalPolicy: "untrusted",
      sandbox: "danger-full-access",
      // That tool opens any picture on the disk, and never asks.
      config: { ...config, features: { ...features, view_image: false } },
    };
  }
  // No `sandbox` here: it would silently replace the profile.
  return {
    ...common,
    config: {
      ...config,
      default_permissions: PROFILE,
      permissions: { [PROFILE]: mode.profile, [PLAN_PROFILE]: mode.planProfile },
      // A snapshot holds whatever the operator's shell profile exports, and a login shell resets the PATH.
      features: { ...features, network_proxy: true, shell_snapshot: false },
      allow_login_shell: false,
    },
  };
}
