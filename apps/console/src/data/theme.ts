import { Cell } from "./cell.ts";

const KEY = "coffer.theme";
const THEMES = ["system", "light", "dark"] as const;

export const theme = new Cell<(typeof THEMES)[number]>("system");

export function startTheme(): void {
  theme.follow((value) => {
    document.documentElement.dataset.theme = value;
    localStorage.setItem(KEY, value);
  });
  theme.set(THEMES.find((known) => known === localStorage.getItem(KEY)) ?? "system");
}

export function nextTheme(): void {
  theme.set(THEMES[THEMES.indexOf(theme.value) + 1] ?? "system");
}
