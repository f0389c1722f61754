import { Shield, ShieldAlert, ShieldCheck } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type ChainCheck, chainCheck, checkChain, checkOnArrival, forgetHeads } from "../data/chain-check.ts";
import { save } from "../data/save.ts";
import { counted, moment } from "../format.ts";
import { FilePicker, Problem } from "./basics.tsx";
import { Confirm } from "./dialog.tsx";

/** Whether the audit log's hash chains hold. */
export function ChainState(): VNode {
  useLayoutEffect(() => void checkOnArrival(), []);
  const check = chainCheck.value;
  const { state, last } = check;
  const { Icon, tone, title, detail } = describe(check);
  const saveHeads = (): void => save("coffer-audit-heads.json", new Blob([JSON.stringify(last, null, 2)]));
  return (
    <section class={`card chain ${tone}`} aria-label="The hash chain">
      <Icon />
      <div class="grow" role="status">
        <strong>{title}</strong>
        <p class="muted">{detail}</p>
        <Problem message={check.error} />
      </div>
      <div class="actions">
        <button type="button" aria-disabled={state === "checking"} onClick={() => checkChain()}>
          {last ? "Check again" : "Check"}
        </button>
        {state === "checked" && last?.ok && (
          <button type="button" onClick={saveHeads}>
            Save heads
          </button>
        )}
        <FilePicker disabled={state === "checking"} onPick={([file]) => file && checkChain(file)}>
          Check saved heads
        </FilePicker>
        {last?.problem && (
          <Confirm verb="Forget heads" subject="kept in this browser" act={forgetHeads}>
            They are how this browser can tell that records were cut off the log. Forget them only if the
            database was replaced on purpose, as by a restore.
          </Confirm>
        )}
      </div>
    </section>
  );
}

/** Green only for a check that has finished on this visit. Red stays until a check says otherwise. */
function describe({ state, last }: ChainCheck) {
  if (last?.problem)
    return { Icon: ShieldAlert, tone: "bad", title: "The chain is broken", detail: last.problem.message };
  if (state === "checked" && last) {
    const detail = `${counted(last.records, "record")} in ${counted(last.heads.length, "chain")}, checked at ${moment(last.at)}.`;
    return { Icon: ShieldCheck, tone: "good", title: "The chain is intact", detail };
  }
  const title = state === "checking" ? "Checking the chain…" : "Not checked on this visit";
  return {
    Icon: Shield,
    tone: "",
    title,
    detail: "A check reads every record, so a long log takes a while.",
  };
}
