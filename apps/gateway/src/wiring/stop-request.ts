const DEADLINE_MS = 9_500;

/** Resolves on SIGTERM, SIGINT or SIGHUP. From then on, the process has under 10 s to live. */
export async function stopRequest(): Promise<void> {
  // A repeat changes nothing: one Ctrl-C arrives twice when npm passes it on.
  await new Promise((resolve) => {
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, resolve);
  });
  setTimeout(() => {
    process.stderr.write(
      "coffer: Stopping took too long and was cut short. The next start takes up what is left.\n",
    );
    process.exit(1);
  }, DEADLINE_MS);
}
