import { realPath } from "../workspace/paths.ts";
import type { FileAccess } from "./file-access.ts";
import type { Configuration } from "./protocol.ts";

export const PROFILE = "coffer";

/** The variable that holds the key of the configured model provider, if it takes one. */
export function keyVariable({ model_provider, model_providers }: Configuration): string | undefined {
  return model_providers?.[model_provider ?? ""]?.env_key ?? undefined;
}

/** What a thread is started with. A resumed thread needs all of it again. */
export function threadSettings(
  workspace: string,
  access: FileAccess | undefined,
  variables: Readonly<Record<string, string>>,
): object {
  const config = {
    // Otherwise Codex marks the workspace as trusted, and obeys the settings that agents write there.
    projects: Object.fromEntries(
      [workspace, realPath(workspace)].map((path) => [path, { trust_level: "untrusted" }]),
    ),
    shell_environment_policy: { set: variables },
  };
  if (!access) return { cwd: workspace, approvalPolicy: "never", sandbox: "danger-full-access", config };
  const profile = { extends: ":workspace", filesystem: { ...access, glob_scan_max_depth: 1 } };
  // No `sandbox` here: it would silently replace the profile.
  return {
    cwd: realPath(workspace),
    approvalPolicy: "on-request",
    approvalsReviewer: "user",
    config: { ...config, default_permissions: PROFILE, permissions: { [PROFILE]: profile } },
  };
}
