import { createHash } from "node:crypto";
import { basename, join } from "node:path";
import { CofferError, type Workplace } from "@coffer/agent-registry";
import { allowListed, type Environment } from "../process/environment.ts";

export function isMember({ requester }: Pick<Workplace, "requester">): boolean {
  return requester?.role === "member";
}

export function needsSandbox(agent: string): CofferError {
  return new CofferError("SANDBOX_UNAVAILABLE", {
    en: `Members cannot use ${agent}, since it has no sandbox on this machine. Choose another agent, or ask the operator to run "coffer doctor".`,
    zh: `${agent} 在这台机器上没有沙箱，因此成员不能使用。请换一个智能体，或请运维人员运行“coffer doctor”。`,
  });
}

/** The variables that a member's commands do not get: all that are there for the CLI, or that the operator added. */
export function operatorsVariables(env: Environment): string[] {
  const forWork = allowListed(env, []);
  return Object.keys(env).filter((name) => !(name in forWork));
}

/** Where a member's stand-in for one of the operator's directories is kept. */
export function standInFor(directory: string, personal: string): string {
  const id = createHash("sha256").update(directory).digest("hex").slice(0, 8);
  return join(personal, `${basename(directory).replace(/^\./, "")}-${id}`);
}

/** The arguments without those flags, and without the values that follow them. */
export function withoutFlags(args: readonly string[], flags: RegExp): string[] {
  let isDropping = false;
  return args.filter((arg) => {
    if (arg.startsWith("-")) isDropping = flags.test(arg.split("=", 1)[0] ?? "");
    return !isDropping;
  });
}

export function onlyKeys(settings: unknown, keys: RegExp): Record<string, unknown> {
  return Object.fromEntries(Object.entries(Object(settings)).filter(([key]) => keys.test(key)));
}
