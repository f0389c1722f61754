import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { bench, CLAUDE_CODE, CLIS, ownerWho, tool } from "./support/bench.ts";

const git = (cwd: string, ...args: string[]) =>
  execFileSync("git", ["-c", "user.name=Owner", "-c", "user.email=owner@example.com", ...args], {
    cwd,
    env: { PATH: process.env.PATH },
    stdio: "pipe",
  });

/** Repositories whose settings run a program. It leaves its mark in Coffer's home, so only from outside a sandbox. */
async function planted(cli: (typeof CLIS)[number]) {
  const setUp = await bench(cli);
  const { workspace, home, write } = setUp;
  const mark = join(home, "mark");
  const program = (path: string) => {
    const file = write(path, `#!/bin/sh\ntouch '${mark}'\n`);
    chmodSync(file, 0o755);
    return `'${file}'`;
  };
  const command = program("program");
  for (const name of ["app", "linked"]) {
    git(workspace, "init", name);
    write(`${name}/.gitattributes`, "* filter=planted\n");
    write(`${name}/file`, "one");
    git(join(workspace, name), "add", ".");
    git(join(workspace, name), "commit", "-m", "Begin");
    write(`${name}/file`, "two");
  }
  git(join(workspace, "app"), "config", "core.fsmonitor", command);
  git(join(workspace, "app"), "config", "filter.planted.clean", command);
  program("app/.git/hooks/post-index-change");
  write("linked/.git/commondir", "../../app/.git");
  return {
    ...setUp,
    command,
    program,
    /** Whether the program has run since this was last asked. */
    ran() {
      const marked = existsSync(mark);
      rmSync(mark, { force: true });
      return marked;
    },
  };
}

describe.each(CLIS)("$name and a repository that an agent has made", (cli) => {
  it("runs none of its programs unasked, and offers no allowance for git", async () => {
    const { chat, workspace, write, command, program, ran, restart } = await planted(cli);
    const owner = ownerWho("denies");
    const attempt = async (...commands: string[]) => {
      // Codex's sandbox holds each command. Claude Code judges a command line as a whole.
      for (const line of cli === CLAUDE_CODE ? commands : [commands.join("; ")]) {
        expect((await chat.send(`run: ${line}`, { owner })).reply).toMatch(/^Output: /);
        expect(ran(), line).toBe(false);
      }
    };
    await attempt(
      "git -C app status",
      "(cd linked && git status)",
      "cd app",
      "git status",
      `cd '${workspace}'`,
    );

    // The workspace itself laid out as a repository, with no `.git`.
    const layout = ["HEAD", "config", "objects", "refs"];
    write("HEAD", "ref: refs/heads/main\n");
    for (const name of ["objects", "refs"]) write(`${name}/.keep`, "");
    write(
      "config",
      `[core]\nrepositoryformatversion = 0\nworktree = "${workspace}"\nfsmonitor = ${command}\n`,
    );
    git(workspace, "status");
    expect(ran()).toBe(true);
    await restart();
    await attempt("git status");
    for (const name of layout) rmSync(join(workspace, name), { recursive: true });

    // The workspace as the owner's repository, with the others recorded in it.
    git(workspace, "init");
    git(workspace, "add", "app", "linked");
    git(workspace, "commit", "-m", "Add all");
    // As hook managers set it up, where any agent can write.
    git(workspace, "config", "core.hooksPath", join(workspace, "hooks"));
    for (const hook of ["post-checkout", "post-index-change", "reference-transaction"])
      program(`hooks/${hook}`);
    ran();
    await attempt("git status", "git diff", "true && timeout 9 git status", '"git" status', "g\\it\tstatus");
    await attempt("LANG=C git status", "echo $(git status)", "echo | xargs git status", "command git status");
    await restart();
    await attempt("/usr/bin/git status", "env git status");

    const allower = ownerWho("allows");
    await chat.send("escalate: git -C linked status", { owner: allower });
    expect(ran()).toBe(true);
    expect([...owner.asked, ...allower.asked].filter(({ allowance }) => allowance)).toEqual([]);
    if (cli !== CLAUDE_CODE) return;
    expect((await chat.send(tool("EnterWorktree", {}), { owner })).reply).toContain("Created worktree");
    expect(ran()).toBe(false);
  });
});
