import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { delimiter, isAbsolute } from "node:path";

/*
 * Agents start commands in sessions of their own, so a process group does not hold their tree.
 * Here a process belongs to it by a mark in its environment (which survives `nohup … &`), or by
 * descent from a member (which survives `env -i`). The script waits for the end of its input, which
 * the kernel also brings about when the gateway is killed outright.
 */
const SCRIPT = String.raw`
id=$1 name=$2 proc=$3 known=
trap '' HUP INT TERM
read -r _

# Lines of "PID PARENT" for every live process, and of "PID" for each marked one.
processes() {
  if [ -r "$proc/self/environ" ]; then
    cat "$proc"/[0-9]*/stat | awk '{ pid = $1; sub(/.*\) /, ""); if ($1 != "Z") print pid, $2 }'
    grep -lsF "$name=$id" "$proc"/[0-9]*/environ | awk -F/ '{ print $(NF - 1) }'
  else
    ps axeww -o pid= -o ppid= -o state= -o command= |
      awk -v name="$name" -v id="$id" '$3 !~ /^Z/ { print $1, $2; if (index($0, name "=" id)) print $1 }'
  fi
}

survivors() {
  known=$(processes | awk -v known="$known" '
    BEGIN { for (n = split(known, pids); n > 0; n--) member[pids[n]] = 1 }
    NF == 1 { member[$1] = 1 }
    NF == 2 { parent[$1] = $2 }
    END {
      do {
        grew = 0
        for (pid in parent) if (!(pid in member) && (parent[pid] in member)) grew = member[pid] = 1
      } while (grew)
      for (pid in member) if (pid in parent) printf "%s ", pid
    }')
  [ -n "$known" ]
}

survivors || exit 0
kill -TERM $known
# A stopped process acts on that only once it runs again.
kill -CONT $known
for pause in 0.02 0.03 0.05 0.1 0.1 0.2 0.5 1; do sleep $pause; survivors || exit 0; done
for pause in 0.02 0.1 0.5; do kill -KILL $known; sleep $pause; survivors || exit 0; done
`;

const MARK = "COFFER_RUN";

/** A process and everything that it starts. */
export interface Tree {
  /** Add this to the environment of the tree's root. */
  readonly mark: Readonly<Record<string, string>>;
  /** SIGTERM for the whole tree, then SIGKILL for what is left after two seconds. Never rejects. */
  endTree(): Promise<void>;
}

/** A small shell process that ends one tree when told to, or when this process dies. */
export interface Guard extends Tree {
  /** A part of the tree that can be ended alone. It stays guarded, and costs nothing until it is ended. */
  branch(): Tree;
  /** The same, for a part that the agent marks itself. */
  markedWith(name: string, id: string): Tree;
}

/** Start the guard before its tree, so that the tree is never unguarded. Without `proc` it uses `ps`. */
export function startGuard(environment: { readonly PATH?: string }, proc = "/proc"): Guard {
  // A relative entry could name a directory that agents write to.
  const searchPath = (environment.PATH ?? "").split(delimiter).filter(isAbsolute);
  /** Returns the function that sets the script off, and tells whether it ran to its end. */
  function arm(name: string, id: string): () => Promise<boolean> {
    const shell = spawn("/bin/sh", ["-c", SCRIPT, "coffer-guard", id, name, proc], {
      cwd: "/",
      env: { PATH: [...searchPath, "/usr/bin", "/bin"].join(delimiter) },
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    });
    shell.stdin?.on("error", () => {});
    const succeeded = new Promise<boolean>((resolve) => {
      shell.once("exit", (code) => resolve(code === 0)).once("error", () => resolve(false));
    });
    return () => {
      shell.stdin?.end();
      return succeeded;
    };
  }

  function markedWith(name: string, id: string): Tree {
    return { mark: { [name]: id }, endTree: async () => void (await arm(name, id)()) };
  }

  const id = randomUUID();
  const whole = markedWith(MARK, id);
  const sweep = arm(MARK, id);
  return {
    mark: whole.mark,
    async endTree() {
      // Someone may have killed the guard meanwhile. Another finds the same tree.
      if (!(await sweep())) await whole.endTree();
    },
    // Marks match by their beginning, so the whole tree's mark covers this one.
    branch: () => markedWith(MARK, `${id}/${randomUUID()}`),
    markedWith,
  };
}
