import type { AgentProcess } from "../process/agent-process.ts";
import * as protocol from "./protocol.ts";

/** How long the CLI gets to begin the turn in which it reports on a finished task. */
const REPORT_MS = 2_000;

/** Returns a reader of the CLI's messages that keeps it from eviction while it has background work. */
export function holdForBackgroundWork(process: AgentProcess): (message: protocol.Message) => void {
  let releaseTasks = () => {};
  let reportDue = false;
  const linger = () => void setTimeout(process.hold(), REPORT_MS).unref();
  return (message) => {
    if (message.subtype === "background_tasks_changed") {
      const working = protocol.backgroundTasks.parse(message).tasks.some((task) => !task.ambient);
      const releaseEarlier = releaseTasks;
      releaseTasks = working ? process.hold() : () => {};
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
