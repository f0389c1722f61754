import type { Part, Protocol } from "./protocol.ts";

/** Both of OpenAI's APIs report errors alike. */
export const openaiErrors: Pick<Protocol, "error" | "unknownModel"> = {
  error: ({ status, message, code = null }) => ({
    error: { message, type: status < 500 ? "invalid_request_error" : "server_error", param: null, code },
  }),
  unknownModel: (model) => ({
    status: 404,
    code: "model_not_found",
    message: `The model \`${model}\` does not exist or you do not have access to it.`,
  }),
};

export function pictureFromDataUrl(url: string): Part {
  const mediaType = url.slice("data:".length, url.indexOf(";"));
  return { kind: "picture", picture: { mediaType, base64: url.slice(url.indexOf(",") + 1) } };
}

export function unixTime(): number {
  return Math.floor(Date.now() / 1000);
}
