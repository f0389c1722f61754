import type { Turn } from "./records.ts";

/** Text as a search compares it: letter case, full-width forms and the kind or amount of space do not count. */
export function foldText(text: string): string {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      // Lower case has two sigmas, and picks one by what follows.
      .replaceAll("ς", "σ")
      .replaceAll(/\s{2,}|[^\S ]/g, " ")
  );
}

/** A turn's prompt and reply, folded. Folding leaves no line break, so no search matches across the two. */
export function searchedText({ parts, reply }: Pick<Turn, "parts" | "reply">): string {
  return `${foldText(parts.map(({ text }) => text).join(" "))}\n${foldText(reply)}`;
}
