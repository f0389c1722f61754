import { stripVTControlCharacters } from "node:util";

const KEPT_CHARACTERS = 8_000;
const SHOWN_CHARACTERS = 600;
const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i;
/** As in a proxy's address. */
const URL_LOGIN = /:\/\/[^\s/]+@/g;
const SHORTEST_SECRET = 8;

/** The end of what a process printed beside its protocol, for error messages. */
export interface LastWords {
  add(text: string): void;
  /** One line, without colours or stack frames, and without the secrets in the process's environment. */
  read(): string;
}

export function lastWords(env: Readonly<Record<string, string>>): LastWords {
  let tail = "";
  return {
    add(text) {
      tail = (tail + text).slice(-KEPT_CHARACTERS);
    },
    read() {
      let text = stripVTControlCharacters(tail).replace(URL_LOGIN, "://");
      for (const [name, value] of Object.entries(env)) {
        if (SECRET_NAME.test(name) && value.length >= SHORTEST_SECRET)
          text = text.replaceAll(value, `$${name}`);
      }
      const lines = text.split("\n").filter((line) => !/^\s+at /.test(line));
      return lines.join(" ").replace(/\s+/g, " ").trim().slice(-SHOWN_CHARACTERS).toWellFormed();
    },
  };
}
