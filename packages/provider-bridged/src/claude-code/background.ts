import type { AgentProcess } from "../process/agent-process.ts";
import * as protocol from "./protocol.ts";

/** How long the CLI gets to begin the turn in which it reports on a finished task. */
const REPORT_MS = 2_000;

/** Returns a reader of the CLI's messages that reports its background work, and keeps it from eviction meanwhile. */
export function holdForBackgroundWork(
  process: AgentProcess,
  displaced: (() => void) | undefined,
  report: (tasks: readonly string[]) => void,
): (message: protocol.Message) => void {
  let releaseTasks = () => {};
  let reportDue = false;
  const linger = () => void setTimeout(process.hold(), REPORT_MS).unref();
  return (message) => {
    if (message.subtype === "background_tasks_changed") {
      const tasks = protocol.backgroundTasks.parse(message).tasks.filter((task) => !task.ambient);
      report(tasks.map(({ description }) => description));
      const releaseEarlier = releaseTasks;
      releaseTasks = tasks.length > 0 ? process.hold(displaced) : () => {};
      releaseEarlier();
    } else if (message.subtype === "task_notification") {
      reportDue = true;
      linger();
    } else if (message.subtype === "init") {
      reportDue = false;
    } else if (message.type === "result" && reportDue) {
      // The task ended during this turn, and its report may be next.
      linger();
    }
  };
}
