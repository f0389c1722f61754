/** One part of a sandbox's file system. `from` is the path outside, where that differs. */
export interface Mount {
  /** `scratch` starts empty and ends with the sandbox. `blank` stays empty. */
  readonly kind: "read" | "write" | "scratch" | "blank" | "link";
  readonly at: string;
  readonly from?: string;
}

/** No network, no other process, and no way to the terminal. */
const ISOLATION = [
  ...["--unshare-user", "--unshare-pid", "--unshare-net", "--unshare-ipc"],
  ...["--cap-drop", "ALL", "--die-with-parent", "--new-session"],
  ...["--dev", "/dev", "--proc", "/proc"],
];

const FLAGS = { read: "--ro-bind-try", write: "--bind", link: "--symlink" };

/** Bubblewrap's arguments for a sandbox that holds these and nothing else. Of two at one path, the later wins. */
export function bubblewrapArguments(mounts: readonly Mount[]): string[] {
  const outermostFirst = mounts.toSorted((a, b) => a.at.length - b.at.length);
  return [
    ...ISOLATION,
    ...outermostFirst.flatMap(({ kind, at, from = at }) =>
      kind === "scratch" || kind === "blank" ? ["--tmpfs", at] : [FLAGS[kind], from, at],
    ),
    ...mounts.filter(({ kind }) => kind === "blank").flatMap(({ at }) => ["--remount-ro", at]),
    // So that a write to a place that is not there fails, and is not quietly lost.
    ...["--remount-ro", "/"],
  ];
}
