export { AGENT_DIRECTORIES, gitDirectoriesOf, TOOL_SETTINGS, toolSettingsIn } from "./obeyed-files.ts";
export { protectedPaths, sharedGitDirectories } from "./protected-paths.ts";
export { withGitGuard } from "./with-git-guard.ts";
