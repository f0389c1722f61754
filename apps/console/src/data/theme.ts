import { effect, signal } from "@preact/signals";

const KEY = "coffer.theme";
const THEMES = ["system", "light", "dark"] as const;

export const theme = signal(THEMES.find((known) => known === localStorage.getItem(KEY)) ?? "system");

export function startTheme(): void {
  effect(() => {
    document.documentElement.dataset.theme = theme.value;
    localStorage.setItem(KEY, theme.value);
  });
}

export function nextTheme(): void {
  theme.value = THEMES[THEMES.indexOf(theme.value) + 1] ?? "system";
}
