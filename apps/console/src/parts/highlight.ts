import { common, createLowlight } from "lowlight";
import { type ComponentChild, h } from "preact";

const lowlight = createLowlight(common);

type Token = ReturnType<typeof lowlight.highlight>["children"][number];

/** The code as text nodes in spans. No markup is parsed, so none can get in. */
export function highlight(language: string, code: string): ComponentChild {
  return lowlight.registered(language) ? lowlight.highlight(language, code).children.map(draw) : code;
}

function draw(token: Token): ComponentChild {
  if (token.type === "text") return token.value;
  if (token.type !== "element") return null;
  return h("span", { class: [token.properties.className].flat().join(" ") }, token.children.map(draw));
}
