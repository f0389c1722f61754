import { isatty } from "node:tty";

const DEADLINE_MS = 9_500;

/** Resolves on SIGTERM, SIGINT or the closing of its terminal. From then on, the process has under 10 s to live. */
export async function stopRequest(): Promise<void> {
  // A repeat changes nothing: one Ctrl-C arrives twice when npm passes it on.
  await new Promise((resolve) => {
    for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, resolve);
    // Node undoes what nohup asks for, so a gateway that has left its terminal ignores this by itself.
    process.on("SIGHUP", [0, 1, 2].some(isatty) ? resolve : () => {});
  });
  setTimeout(() => {
    process.stderr.write(
      "coffer: Stopping took too long and was cut short. The next start takes up what is left.\n",
    );
    process.exit(1);
  }, DEADLINE_MS);
}
