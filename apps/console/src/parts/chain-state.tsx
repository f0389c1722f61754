import type { AuditHead, Verification } from "@coffer/admin-api/client";
import { Shield, ShieldAlert, ShieldCheck } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Cell, useCell } from "../data/cell.ts";
import { api } from "../data/session.ts";
import { useAction } from "../data/use-action.ts";
import { counted, moment } from "../format.ts";
import { Problem } from "./basics.tsx";

// A check reads the whole log, so it runs once for each visit, and again on request.
const lastCheck = new Cell<(Verification & { readonly at: string }) | undefined>(undefined);
let soundHeads: readonly AuditHead[] = [];

async function check(): Promise<void> {
  const result = await api.verifyAudit(soundHeads);
  if (result.ok) soundHeads = result.heads;
  lastCheck.set({ ...result, at: new Date().toISOString() });
}

/** Whether the audit log's hash chains hold. */
export function ChainState(): VNode {
  const result = useCell(lastCheck);
  const action = useAction();
  useEffect(() => void (lastCheck.value || action.run(check)), []);
  const { Icon, tone, title, detail } = describe(result);
  return (
    <section class={`card chain ${tone}`} aria-label="The hash chain">
      <Icon />
      <div class="grow" role="status">
        <strong>{title}</strong>
        <p class="muted">{detail}</p>
        <Problem message={action.error} />
      </div>
      <button type="button" aria-disabled={action.busy} onClick={() => action.run(check)}>
        {action.busy ? "Checking…" : "Check again"}
      </button>
    </section>
  );
}

function describe(result: typeof lastCheck.value) {
  if (!result) {
    return {
      Icon: Shield,
      tone: "",
      title: "Not checked yet",
      detail: "Each record is hashed with the one before it.",
    };
  }
  if (result.problem) {
    return { Icon: ShieldAlert, tone: "bad", title: "The chain is broken", detail: result.problem.message };
  }
  const detail = `${counted(result.records, "record")} in ${counted(result.heads.length, "chain")}, checked at ${moment(result.at)}.`;
  return { Icon: ShieldCheck, tone: "good", title: "The chain is intact", detail };
}
