import { CofferError } from "@coffer/agent-registry";
import { openHome } from "../home/home.ts";
import { examine } from "../setup/examine.ts";
import { count, inert, paint, type Reporting, report, wrap } from "../terminal/output.ts";

const MARKS = { ok: paint("green", "✓"), warning: paint("yellow", "!"), error: paint("red", "✗") };

export async function doctor(options: Reporting): Promise<void> {
  const checks = await examine(openHome());
  const width = Math.max(...checks.map(({ subject }) => subject.length));
  await report(options, checks, () =>
    checks.map(
      ({ subject, level, message }) =>
        `${MARKS[level]} ${subject.padEnd(width)}  ${wrap(inert(message), width + 4)}`,
    ),
  );
  const failures = checks.filter(({ level }) => level === "error");
  if (failures.length > 0) {
    const subjects = [...new Set(failures.map(({ subject }) => subject))];
    throw new CofferError(
      "CHECKS_FAILED",
      `${count(failures.length, "check")} failed: ${subjects.join(", ")}.`,
    );
  }
}
