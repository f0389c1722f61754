import type { Button } from "@coffer/channel-core";
import type { InlineKeyboardMarkup } from "grammy/types";

/** About what a phone shows in one row before it shortens the labels. */
const ROW_CHARACTERS = 32;
const ROW_BUTTONS = 4;

/** Lays buttons out in order. A row's buttons are equally wide, so a long label gets a row to itself. */
export function keyboard(buttons: readonly Button[]): InlineKeyboardMarkup {
  const rows: Button[][] = [];
  for (const button of buttons) {
    const shared = [...(rows.at(-1) ?? []), button];
    const width = shared.length * Math.max(...shared.map(({ label }) => label.length));
    if (rows.length > 0 && shared.length <= ROW_BUTTONS && width <= ROW_CHARACTERS) rows.at(-1)?.push(button);
    else rows.push([button]);
  }
  return {
    inline_keyboard: rows.map((row) =>
      row.map(({ label, value }) => ({ text: label.toWellFormed(), callback_data: value })),
    ),
  };
}
