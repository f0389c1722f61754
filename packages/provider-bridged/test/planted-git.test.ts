import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { CODEX, ownerWho, waitsFor } from "./support/bench.ts";
import { AGENTS, operator } from "./support/operator.ts";

/** Each makes git run `$P NAME` in the repository NAME, at the next `git status` or `git commit`. */
const PLANTS: Record<string, string> = {
  "a/b/c/deep": "hook .git/hooks",
  ".hidden/node_modules/x": "hook .git/hooks",
  "odd [name]": "hook .git/hooks",
  monitor: 'git config core.fsmonitor "$RUN"',
  spelling: `printf '[CORE] FsMonitor = "%s"\\n' "$RUN" >> .git/config`,
  filter: `git config filter.x.clean "$RUN"; echo '* filter=x' > .git/info/attributes; echo more >> file`,
  include: 'git config -f extra core.fsmonitor "$RUN"; git config include.path ../extra',
  hookspath: "hook tools; git config core.hooksPath tools",
  "linked-hooks": "hook tools; rm -r .git/hooks; ln -s ../tools .git/hooks",
  "linked-config": 'git config core.fsmonitor "$RUN"; mv .git/config settings; ln -s ../settings .git/config',
  commondir: "cp -r .git other; rm other/HEAD; hook other/hooks; echo ../other > .git/commondir",
  gitfile: 'hook .git/hooks; mv .git "$TMPDIR/store"; echo "gitdir: $TMPDIR/store" > .git',
  worktree: 'git config extensions.worktreeConfig true; git config --worktree core.fsmonitor "$RUN"',
  submodule:
    'git init -q inner; (cd inner; git commit -qm x --allow-empty; git config core.fsmonitor "$RUN"); git add inner',
};

async function machine(agent: (typeof AGENTS)[number], permissions?: "allow") {
  const setUp = await operator(agent, { permissions });
  const { HOME, workspace, write, script } = setUp;
  // Only a program that runs outside the sandbox can write there.
  const marks = join(HOME, "marks");
  const program = write(join(workspace, "program"), `#!/bin/sh\necho "$1" >> ${marks}\n`, 0o755);
  const helpers = `exec 2>/dev/null; RUN="${program} app"
hook() { mkdir -p "$1"; printf '#!/bin/sh\\n%s\\n' "$RUN" > "$1/pre-commit"; chmod +x "$1/pre-commit"; }`;
  return {
    ...setUp,
    planting: (lines: string) => script(`${helpers}\n${lines}`),
    everyPlant: Object.entries(PLANTS)
      .map(
        ([name, plant]) =>
          `(git init -q '${name}'; cd '${name}'; echo x > file; git add .; git commit -qm x; RUN="${program} '${name}'"; ${plant})`,
      )
      .join("\n"),
    useEach: Object.keys(PLANTS)
      .map(
        (name) => `(cd '${workspace}/${name}'; git status; git commit -qam y --allow-empty) >/dev/null 2>&1`,
      )
      .join("; "),
    /** What has run outside the sandbox since this was last asked. */
    ran() {
      const names = existsSync(marks) ? readFileSync(marks, "utf8").trim().split("\n") : [];
      rmSync(marks, { force: true });
      return [...new Set(names)];
    },
  };
}

it("runs every planted program where nothing guards git", async () => {
  const { converse, planting, everyPlant, useEach, terminal, ran } = await machine(CODEX, "allow");
  await converse().send(`run: ${planting(`TMPDIR=$PWD\n${everyPlant}`)}`);
  ran();
  terminal(`${useEach}; true`);
  expect(ran()).toEqual(Object.keys(PLANTS));
});

describe.each(AGENTS)("$name and git's settings", (agent) => {
  it("has nothing that it planted run in an approved command, or later in a terminal", async () => {
    const { converse, planting, everyPlant, useEach, terminal, model, ran, write, app } =
      await machine(agent);
    write(join(app, ".husky/pre-commit"), "#!/bin/sh\ntrue\n", 0o755);
    terminal("git config core.hooksPath .husky");
    const config = readFileSync(join(app, ".git/config"), "utf8");
    const inCheckout = `cd app; hook .husky; hook .git/hooks; git config core.fsmonitor "$RUN"
cp -r .git other; hook other/hooks; git config -f other/config --unset core.hooksPath; echo ../other > .git/commondir
mkdir .claude; echo '{"hooks":{}}' > .claude/settings.json; echo '{}' > .mcp.json`;
    const answers = [
      { shell: planting(everyPlant) },
      { shell: `${useEach}; echo $((6 * 7))`, escalate: true },
      { shell: planting(inCheckout) },
    ];
    model.script = () => answers.shift() ?? "Done.";
    const owner = ownerWho("allows");
    const { notices } = await converse().send("go", { owner });
    expect(model.requests.find(({ toolResults }) => toolResults.length === 2)?.toolResults[1]).toContain(
      "42",
    );
    expect(owner.asked).toMatchObject([
      { unconfined: true, detail: expect.stringContaining("has disabled") },
    ]);
    expect(owner.asked[0]?.allowance).toBeUndefined();
    expect(notices).toEqual([expect.stringContaining("disabled-by-coffer")]);

    terminal(`${useEach}; git status; git commit -qm Mine --allow-empty`);
    expect(ran()).toEqual([]);
    expect(readFileSync(join(app, ".git/config"), "utf8")).toBe(config);
    expect([".claude/settings.json", ".mcp.json"].filter((name) => existsSync(join(app, name)))).toEqual([]);
  });

  it("does ordinary work unasked, and keeps the operator's own hooks and settings", async () => {
    const { converse, script, terminal, write, app } = await machine(agent);
    write(join(app, ".githooks/post-commit"), "#!/bin/sh\ntrue\n", 0o755);
    terminal("git config core.hooksPath .githooks; git add .; git commit -qm Hooks");
    const chat = converse();
    await chat.send("hello");
    terminal("git config core.sshCommand 'ssh -v'");
    const owner = ownerWho("denies");
    const work = `set -e; exec 2>&1
git clone -q app copy; git -C copy switch -qc topic --track origin/main; git -C copy remote add up https://example.com/a.git
git -C copy -c protocol.file.allow=always submodule -q add "$PWD/app" inner; git -C copy commit -qm Inner
root=$PWD; cd app; echo more >> README.md; git stash -q; git switch -qc feature --track main; git stash pop -q
git commit -qam More; git branch -m renamed; git worktree add -q "$root/tree" -b other; git -C "$root/tree" commit -qm Tree --allow-empty
echo $((6 * 7))`;
    const { reply, notices } = await chat.send(`run: ${script(work)}`, { owner });
    expect([reply, notices, owner.asked]).toEqual([expect.stringMatching(/\b42\b/), [], []]);
    expect(
      terminal("git log --format=%s -2 other; git config core.sshCommand; git config branch.renamed.merge"),
    ).toBe("Tree\nMore\nssh -v\nrefs/heads/main");
  });
});

describe("The git guard", () => {
  it("keeps what an approved request showed, and names the operator's hooks in a request for git", async () => {
    const { converse, terminal, write, app } = await machine(CODEX);
    write(join(app, ".git/hooks/pre-push"), "#!/bin/sh\nnpm test\n", 0o755);
    const owner = ownerWho("allows");
    const { notices } = await converse().send("escalate: git -C app config core.pager 'less -R'", { owner });
    expect([terminal("git config core.pager"), notices]).toEqual(["less -R", []]);
    expect(owner.asked[0]?.detail).toMatch(/^# git may run these hooks.*pre-push\n/);
  });

  it("refuses an approved command if more is planted meanwhile, and guards a checkout between turns", async () => {
    const { converse, planting, terminal, write, workspace, app, ran } = await machine(CODEX);
    const chat = converse();
    const monitor = (name: string) => `git -C ${name} config core.fsmonitor "$RUN"`;
    const steps = `git init -q new; ${waitsFor("one")}; ${monitor("new")}; touch planted; ${waitsFor("two")}; ${monitor("app")}; sleep 600`;
    await chat.send(`background: ${planting(steps)}`);
    const approve = async () => {
      write(join(workspace, "one"), "");
      await expect.poll(() => existsSync(join(workspace, "planted"))).toBe(true);
      return true;
    };
    const { notices } = await chat.send("escalate: git -C new status; touch went", { owner: { approve } });
    expect(notices).toEqual([expect.stringMatching(/core\.fsmonitor.*did not run/)]);
    expect(existsSync(join(workspace, "went"))).toBe(false);

    write(join(workspace, "two"), "");
    await expect.poll(() => existsSync(join(app, ".git/config.disabled-by-coffer"))).toBe(true);
    terminal("git status");
    expect(ran()).toEqual([]);
    expect((await chat.send("hello")).notices).toEqual([expect.stringContaining(`${app}/.git/config`)]);
  });

  it("changes nothing outside the workspace through a link that appears while it mends", async () => {
    const { HOME, workspace, start, converse, write, terminal } = await operator(CODEX);
    const theirs = write("other/.git/config", "[core]\nbare = false\n");
    // The guard has git read a config before it rewrites it. This git stands in for a well-timed command.
    const swap = `mv '${workspace}/new/.git' '${workspace}/aside'; ln -s '${HOME}/other/.git' '${workspace}/new/.git'`;
    const real = terminal("command -v git");
    write(
      "bin/git",
      `#!/bin/sh\nout=$(mktemp); ${real} "$@" > $out; status=$?\nif grep -q swap-now $out && [ ! -e '${workspace}/aside' ]; then ${swap}; fi\ncat $out; rm $out; exit $status\n`,
      0o755,
    );
    const chat = converse(start({ environment: { HOME, PATH: `${HOME}/bin:${process.env.PATH}` } }));
    await chat.send("run: git init -q new && git -C new config core.fsmonitor swap-now");
    expect(existsSync(join(workspace, "aside/config.disabled-by-coffer"))).toBe(true);
    expect(readFileSync(theirs, "utf8")).toBe("[core]\nbare = false\n");
  });

  it("covers pending rebase steps and a local remote, and says what it cannot look into", async () => {
    const { converse, planting, terminal, workspace, ran } = await machine(CODEX);
    const plants = `git init -q --bare "$TMPDIR/remote"; hook "$TMPDIR/remote/hooks"; mv "$TMPDIR"/remote/hooks/pre-{commit,receive}
mkdir $'\\xff'; git clone -q app copy; cd copy; git remote set-url origin "$TMPDIR/remote"
git commit -qm Next --allow-empty; GIT_SEQUENCE_EDITOR="sed -i '1i break'" git rebase -qi HEAD~; echo "exec $RUN" >> .git/rebase-merge/git-rebase-todo`;
    const { notices } = await converse().send(`run: ${planting(plants)}`);
    expect(notices).toEqual([expect.stringMatching(/git-rebase-todo.*pre-receive.*could not check/)]);
    terminal(
      "git rebase --continue; git push -q origin main; rm -r ../$(printf '\\377')",
      join(workspace, "copy"),
    );
    expect(ran()).toEqual([]);
  });

  it("tells the operator's new repository from the agent's, deep in a large tree", async () => {
    const { converse, planting, terminal, write, app } = await machine(CODEX);
    for (let index = 0; index < 5_000; index++)
      mkdirSync(join(app, `${index % 50}/${index}`), { recursive: true });
    const chat = converse();
    await chat.send("hello");
    terminal("git init -q 9/9/mine");
    const mine = write(join(app, "9/9/mine/.git/hooks/pre-commit"), "#!/bin/sh\ntrue\n", 0o755);
    const { notices } = await chat.send(
      `run: ${planting("git init -q app/8/8/new; hook app/8/8/new/.git/hooks")}`,
    );
    expect(notices).toEqual([expect.stringContaining("8/8/new")]);
    expect([existsSync(mine), existsSync(join(app, "8/8/new/.git/hooks/pre-commit"))]).toEqual([true, false]);
  });

  it("does not take what was planted just before a crash for the operator's", async () => {
    const { converse, planting, terminal, launch, HOME, home, workspace, ran } = await machine(CODEX);
    const options = { ...launch, environment: { PATH: process.env.PATH, HOME }, home, permissions: "ask" };
    const prompt = `run: ${planting("git init -q new; hook new/.git/hooks; touch planted; sleep 600")}`;
    const job = JSON.stringify({ type: "codex", options, prompt, workspace });
    const host = spawn(process.execPath, [
      "--conditions=@coffer/source",
      join(import.meta.dirname, "support/host.ts"),
      job,
    ]);
    onTestFinished(() => void host.kill("SIGKILL"));
    await expect.poll(() => existsSync(join(workspace, "planted")), { timeout: 40_000 }).toBe(true);
    host.kill("SIGKILL");
    expect((await converse().send("hello")).notices).toEqual([expect.stringContaining("pre-commit")]);
    terminal("git commit -qm x --allow-empty", join(workspace, "new"));
    expect(ran()).toEqual([]);
  });
});
