import { execFileSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { start } from "./support/harness.ts";

const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], {
    cwd,
    env,
    stdio: "pipe",
  })
    .toString()
    .trim();

function write(directory, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
}

function repository(path, files = { "a.txt": "one\n" }) {
  write(path, files);
  git(path, "init", "-q", "--template=");
  git(path, "add", ".");
  git(path, "commit", "-qm", "first");
  return path;
}

async function diff(chat, hasPatch = true) {
  const before = chat.files.length;
  const list = await chat.ask("/diff");
  if (!hasPatch) return { list };
  await expect.poll(() => chat.files.length).toBe(before + 1);
  const { name, content } = chat.files.at(-1);
  return {
    list,
    name,
    patch: (name.endsWith(".gz") ? gunzipSync(content) : Buffer.from(content)).toString(),
  };
}

test("lists every kind of change in clones, worktrees and checkouts, with a patch that applies", async () => {
  const outside = realpathSync(mkdtempSync(join(tmpdir(), "coffer-checkout-")));
  onTestFinished(() => rmSync(outside, { recursive: true }));
  const checkout = repository(join(outside, "site"));
  const { chat, workspace } = await start({ repositories: [checkout] });
  const app = repository(join(workspace, "src/example.com/team/app"), {
    "a.txt": "one\n",
    "gone.txt": "x\n",
    ".gitignore": "*.log\n",
  });
  git(app, "gc", "-q");
  git(app, "worktree", "add", "-q", join(workspace, "branch"));
  expect((await diff(chat, false)).list).toBe("There are no uncommitted changes.");

  write(app, { "a.txt": "two\n", "新 file.txt": "new\n", "staged.txt": "s\n", "noise.log": "x" });
  git(app, "add", "staged.txt");
  rmSync(join(app, "gone.txt"));
  symlinkSync("a.txt", join(app, "link"));
  write(workspace, { "branch/a.txt": "one\nmore\n", "site/a.txt": "", "fresh/b.txt": "b\n" });
  git(join(workspace, "fresh"), "init", "-q");
  const status = git(app, "status", "--porcelain");
  const { list, name, patch } = await diff(chat);
  expect(list.replaceAll("src/example.com/team/", "").split("\n")).toEqual([
    "8 files changed +6 −3",
    "branch/a.txt +1",
    "fresh/b.txt +1",
    "site/a.txt −1",
    "app/a.txt +1 −1",
    "app/gone.txt −1",
    "app/link +1",
    "app/staged.txt +1",
    "app/新 file.txt +1",
  ]);
  expect([name, chat.files[0].silent]).toEqual(["changes.patch", true]);
  expect(patch).toContain("new file mode 120000");
  expect(git(app, "status", "--porcelain")).toBe(status);
  write(outside, { patch });
  git(workspace, "apply", "--reverse", "--exclude=site/*", join(outside, "patch"));
  expect(git(app, "status", "--porcelain")).toBe("AD staged.txt");
});

test("says so when there is no repository, and blanks the gateway's secrets", async () => {
  const { chat, workspace } = await start({ secrets: ["dummy-secret-123456"] });
  expect((await diff(chat, false)).list).toBe("The workspace has no git repository.");
  write(repository(workspace), { "a.txt": "key=dummy-secret-123456\n" });
  expect((await diff(chat)).patch).toContain("+key=[redacted]");
});

test("runs nothing that a repository names", async () => {
  const { chat, workspace, home } = await start();
  const marks = join(home, "marks");
  mkdirSync(marks);
  const dummy = (name) => {
    writeFileSync(join(home, name), `#!/bin/sh\ntouch ${marks}/${name}\n`, { mode: 0o755 });
    return join(home, name);
  };
  const app = repository(join(workspace, "app"), {
    "a.txt": "one\n",
    ".gitattributes": "* filter=x diff=x\n",
  });
  const inner = repository(join(app, "inner"));
  write(app, { ".gitmodules": '[submodule "inner"]\npath = inner\nurl = ./inner\nignore = none\n' });
  git(app, "add", ".");
  git(app, "commit", "-qm", "second");
  for (const path of [app, inner]) {
    write(path, { "a.txt": "two\n", ".git/included": `[core]\nfsmonitor = ${dummy("fsmonitor")}\n` });
    git(path, "config", "include.path", "included");
    for (const key of ["filter.x.clean", "diff.x.textconv", "diff.external", "core.pager"])
      git(path, "config", key, dummy(key));
    mkdirSync(join(path, ".git/hooks"));
    symlinkSync(dummy("hook"), join(path, ".git/hooks/post-index-change"));
  }
  expect((await diff(chat)).list).toBe("2 files changed +2 −2\napp/a.txt +1 −1\napp/inner/a.txt +1 −1");
  expect(readdirSync(marks)).toEqual([]);
  // Git itself does run them.
  git(app, "diff");
  expect(readdirSync(marks)).toEqual(expect.arrayContaining(["fsmonitor", "filter.x.clean"]));
});

test("reads nothing outside the workspace", async () => {
  const { chat, workspace, home } = await start();
  const other = repository(join(home, "other"), { "a.txt": "PRIVATE\n", "d/a.txt": "PRIVATE\n" });
  git(other, "gc", "-q");
  write(other, { "untracked.txt": "PRIVATE\n" });
  const head = git(other, "rev-parse", "HEAD");
  const planted = (name) => repository(join(workspace, name), { "a.txt": "one\n", "d/a.txt": "one\n" });
  const replace = (path, target) => {
    rmSync(path, { recursive: true, force: true });
    symlinkSync(target, path);
  };
  symlinkSync(other, join(workspace, "linked"));
  write(workspace, { "pointer/.git": `gitdir: ${other}/.git\n` });
  replace(join(planted("dot-git"), ".git"), join(other, ".git"));
  write(planted("common"), { ".git/commondir": `${other}/.git\n` });
  write(planted("alternates"), {
    ".git/objects/info/alternates": `${other}/.git/objects\n`,
    ".git/HEAD": head,
  });
  replace(join(planted("pack"), ".git/objects/pack"), join(other, ".git/objects/pack"));
  write(workspace, { "pack/.git/HEAD": head });
  git(planted("worktree"), "config", "core.worktree", other);
  replace(join(planted("files"), "a.txt"), join(other, "a.txt"));
  replace(join(workspace, "files/d"), join(other, "d"));
  replace(join(planted("index"), ".git/index"), join(other, ".git/index"));

  const { list, patch } = await diff(chat);
  expect(list + patch).not.toMatch(/PRIVATE|untracked/);
  expect([...list.matchAll(/⚠️ (\S+) was not read/g)].map(([, name]) => name)).toEqual([
    "alternates",
    "common",
    "dot-git",
    "pack",
    "pointer",
  ]);
  expect(list).toContain("files/d/a.txt −1");
});

test("50 repositories and 10 MB of changes give a short list and a packed patch", async () => {
  const { chat, workspace } = await start();
  const first = repository(join(workspace, "r0"));
  write(first, { "a.txt": "two\n" });
  for (let index = 1; index < 50; index++) execFileSync("cp", ["-R", first, join(workspace, `r${index}`)]);
  write(first, { "big.txt": `${"a line of text ".repeat(7)}\n`.repeat(100_000) });
  await chat.say("/diff");
  await expect.poll(() => chat.files.length, { timeout: 40_000 }).toBe(1);
  expect(chat.texts()[0]).toMatch(/^51 files changed \+100050 −50\n(.*\n){15}… and 36 more$/);
  expect(chat.files[0].name).toBe("changes.patch.gz");
  expect(gunzipSync(chat.files[0].content).length).toBeGreaterThan(10_000_000);
}, 60_000);

test("a repository on which git hangs does not keep /stop waiting", async () => {
  const { chat, workspace } = await start();
  const app = repository(join(workspace, "app"));
  execFileSync("mkfifo", [join(app, ".gitignore")]);
  await chat.say("/diff");
  await chat.say("/stop");
  await chat.next(/^Nothing is running/);
  expect(chat.texts()[0]).toBe("/diff was stopped.");
});

test("a member sees nothing of the owner's repositories", async () => {
  const { chat, workspace } = await start({ channel: { members: { senders: ["77"] } } });
  write(repository(join(workspace, "app")), { "a.txt": "two\n" });
  await chat.say("/diff", { senderId: "77" });
  await expect.poll(() => chat.texts("77")).toContain("The workspace has no git repository.");
});

test("a sandbox's empty .git is no repository", async () => {
  const { chat, workspace } = await start();
  write(repository(join(workspace, "app")), { "a.txt": "two\n" });
  const { list } = await diff(chat);
  mkdirSync(join(workspace, ".git"));
  expect((await diff(chat)).list).toBe(list);
});

test("reads a checkout that is a linked worktree, without the sandbox's placeholders, and no other repository", async () => {
  const outside = realpathSync(mkdtempSync(join(tmpdir(), "coffer-checkout-")));
  onTestFinished(() => rmSync(outside, { recursive: true }));
  const checkout = join(outside, "worktrees/feature");
  git(repository(join(outside, "main")), "worktree", "add", "-q", checkout);
  const other = repository(join(outside, "other"), { "a.txt": "PRIVATE\n" });
  git(other, "worktree", "add", "-q", join(outside, "side"));
  const { chat } = await start({ repositories: [checkout] });
  write(checkout, { "a.txt": "two\n", "empty.txt": "" });
  write(outside, { "main/.git/objects/info/alternates": "" });
  writeFileSync(join(checkout, ".mcp.json"), "", { mode: 0o444 });
  expect((await diff(chat)).list).toBe("2 files changed +1 −1\nfeature/a.txt +1 −1\nfeature/empty.txt");

  const HEAD = git(other, "rev-parse", "HEAD");
  for (const files of [
    { ".git": `gitdir: ${other}/.git/worktrees/side` },
    { ".git": "gitdir: .", gitdir: ".git", commondir: `${other}/.git`, HEAD },
  ]) {
    write(checkout, files);
    expect((await diff(chat, false)).list).toContain("feature was not read");
  }
});
