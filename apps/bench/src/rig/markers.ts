/** How every agent here begins a reply. */
export const ECHO = "Echo:";

/** A word that names one message, and that no Markdown dialect alters. */
export function markerFor(serial: number): string {
  return `mark${serial}`;
}

export function markersIn(text: string): string[] {
  return text.match(/\bmark\d+\b/g) ?? [];
}
