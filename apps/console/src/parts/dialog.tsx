import { X } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAction } from "../data/use-action.ts";
import { Problem } from "./basics.tsx";

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** Open for as long as it is rendered. The browser keeps the focus inside, and closes it on Escape. */
export function Dialog(props: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    // A browser gives the focus back when a dialog is closed, but not when it is removed.
    return () =>
      queueMicrotask(() => (opener?.isConnected ? opener : document.querySelector("main"))?.focus());
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={props.onClose}>
      <header>
        <h2 id={titleId}>{props.title}</h2>
        <button type="button" class="icon" aria-label="Close" onClick={() => dialog.current?.close()}>
          <X />
        </button>
      </header>
      {props.children}
    </dialog>
  );
}

/** A button for something that cannot be undone. It asks first, and its children say what will happen. */
export function Confirm(props: {
  readonly verb: string;
  readonly subject: string;
  readonly act: () => Promise<unknown>;
  readonly children: ComponentChildren;
}): VNode {
  const [isOpen, setOpen] = useState(false);
  const action = useAction(isOpen);
  const close = (): void => setOpen(false);
  const name = `${props.verb} ${props.subject}`;
  return (
    <>
      <button type="button" aria-label={name} onClick={() => setOpen(true)}>
        {props.verb}
      </button>
      {isOpen && (
        <Dialog title={`${name}?`} onClose={close}>
          <p>{props.children}</p>
          <Problem message={action.error} />
          <div class="actions">
            <button type="button" onClick={close}>
              Cancel
            </button>
            <button
              type="button"
              class="danger"
              aria-disabled={action.busy}
              // The second half of a double click on the opener can land here.
              onClick={({ detail }) => detail < 2 && action.run(() => props.act().then(close))}
            >
              {props.verb}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
