import { signal } from "@preact/signals";
import { Check, Copy } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

/** Highlighting a longer block would hold up the page. */
const MAX_HIGHLIGHTED_LENGTH = 20_000;
const COPIED_MS = 2000;

// The grammars are larger than the rest of the console, so they load when the first block needs them.
const highlighter = signal<typeof import("./highlight.ts") | undefined>(undefined);

export function CodeBlock({ text, language }: { readonly text: string; readonly language?: string }): VNode {
  const block = useRef<HTMLPreElement>(null);
  const [copied, setCopied] = useState(false);
  const grammar = text.length <= MAX_HIGHLIGHTED_LENGTH ? language?.toLowerCase() : undefined;
  const highlight = highlighter.value?.highlight;
  const content = useMemo(
    () => (grammar && highlight ? highlight(grammar, text) : text),
    [grammar, highlight, text],
  );

  useEffect(() => {
    if (!grammar) return;
    import("./highlight.ts").then(
      (loaded) => {
        highlighter.value = loaded;
      },
      // The code is readable without colours.
      () => {},
    );
  }, [grammar]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), COPIED_MS);
    } catch {
      // A page that is served over plain HTTP to an IP address has no clipboard.
      if (block.current) getSelection()?.selectAllChildren(block.current);
    }
  }

  return (
    <div class="code">
      <div>
        <span class="line">{language}</span>
        <button type="button" onClick={copy}>
          {copied ? <Check /> : <Copy />}
          {copied ? "Copied" : "Copy"}
        </button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <pre ref={block} tabIndex={0} dir="ltr">
        {content}
      </pre>
    </div>
  );
}
