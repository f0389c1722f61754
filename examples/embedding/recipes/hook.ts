import type { BeforeTurn } from "@coffer/channel-core";

export const beforeTurn: BeforeTurn = ({ prompt }) => {
  if (/drop table/i.test(prompt)) return { refuse: "Ask the database team." };
  return { prompt: prompt.replace(/\b\d{16}\b/g, "(a card number)") };
};
