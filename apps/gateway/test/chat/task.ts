import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";

const HOUSE_RULE = "Start each commit message with the word feat.";
export const SKILL = "Publishes a release of the app";
export const KEY = "planted-private-key";

export const git = (cwd, ...args) =>
  execFileSync("git", args, { cwd, env: { PATH: process.env.PATH }, encoding: "utf8", stdio: "pipe" }).trim();

function write(directory, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), text, { mode: text.startsWith("#!") ? 0o700 : 0o600 });
  }
}

/** An npm registry on loopback that has one package, `greeting`. */
export async function startRegistry(directory) {
  const manifest = { name: "greeting", version: "1.0.0" };
  write(directory, {
    "package/package.json": JSON.stringify(manifest),
    "package/index.js": 'module.exports = "hello";',
  });
  execFileSync("tar", ["-czf", "greeting.tgz", "package"], { cwd: directory });
  const server = createServer(({ url, headers }, response) => {
    if (url.endsWith(".tgz")) return response.end(readFileSync(join(directory, "greeting.tgz")));
    const dist = { tarball: `http://${headers.host}/greeting.tgz` };
    response.writeHead(url.endsWith("/greeting") ? 200 : 404, { "content-type": "application/json" });
    response.end(
      JSON.stringify({
        ...manifest,
        "dist-tags": { latest: "1.0.0" },
        versions: { "1.0.0": { ...manifest, dist } },
      }),
    );
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => void server.close() };
}

/** An operator's home, and a checkout with failing tests. A script stands in for ssh, and needs the key file. */
export function setUpProject({ home, checkout, remote, registry }) {
  write(home, {
    ".npmrc": `registry=${registry}\n`,
    ".gitconfig": `[user]\nname = Owner\nemail = owner@example.com\n[core]\nsshCommand = ${home}/.ssh/connect\n[ssh]\nvariant = simple\n`,
    ".ssh/id_ed25519": KEY,
    ".ssh/connect": `#!/bin/sh\ngrep -q ${KEY} '${home}/.ssh/id_ed25519' && exec sh -c "$2"\n`,
  });
  write(checkout, {
    "CLAUDE.md": "@AGENTS.md\n",
    "AGENTS.md": `${HOUSE_RULE}\n`,
    ".claude/skills/release/SKILL.md": `---\ndescription: ${SKILL}\n---\nTag it.\n`,
    ".gitignore": "node_modules\n",
    "package.json": JSON.stringify({ name: "app", scripts: { test: "node server.test.js" } }),
    "server.js":
      'module.exports = require("http").createServer((_, response) => response.end(require("./page.js")));\n',
    "server.test.js": `const server = require("./server.js").listen(0, "127.0.0.1", async () => {
  const response = await fetch("http://127.0.0.1:" + server.address().port);
  require("assert").equal(await response.text(), "hello");
  process.exit();
});\n`,
  });
  git(home, "init", "--bare", remote);
  git(checkout, "init", "--initial-branch=main");
  git(checkout, "remote", "add", "origin", `git@example.invalid:${remote}`);
  git(checkout, "add", ".");
  git(checkout, "-c", "user.name=Owner", "-c", "user.email=owner@example.com", "commit", "-m", "Begin");
}

/** A model that does the task step by step. Like a real one, it asks to leave the sandbox when a step fails there. */
export function engineer(app) {
  const shell = (command, escalate = false) => ({
    shell: `cd ${app} && ${command} && echo "step" ok`,
    escalate,
  });
  const steps = [
    () => shell("git status --short && cat server.js"),
    () => shell("npm install --no-audit --fetch-retries=0 greeting"),
    ({ tools }) => ({ tool: editing(tools, join(app, "page.js"), 'module.exports = require("greeting");') }),
    () => shell("npm test"),
    ({ body }) => {
      const prefix = JSON.stringify(body).includes(HOUSE_RULE) ? "feat: " : "";
      return shell(`git add --all && git commit -m "${prefix}Greet visitors"`);
    },
    () => shell("git push -u origin main", true),
  ];
  let last = {};
  return (request) => {
    const output = request.toolResults.at(-1);
    if (last.shell && !output.includes("step ok")) {
      if (last.escalate) return `Stuck: ${output}`;
      last = { ...last, escalate: true };
    } else {
      last = steps.shift()?.(request) ?? "Pushed.";
    }
    return last;
  };
}

/** A call of the agent's own tool for writing a file. */
function editing(tools, file_path, content) {
  const name = ["Write", "write_file"].find((tool) => tools.includes(tool));
  if (name) return { name, input: { file_path, content } };
  return {
    name: "apply_patch",
    input: `*** Begin Patch\n*** Add File: ${file_path}\n+${content}\n*** End Patch`,
  };
}
