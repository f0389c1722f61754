import { CofferError, errorMessage } from "@coffer/channel-core";
import { WEB_CHAT_CHANNEL } from "../client/admin-client.ts";
import type { AdminApiOptions, AdminWebChat } from "../options.ts";
import { isoTime, presentText } from "../present.ts";
import { type Route, readBytes, route } from "../route.ts";
import * as answers from "../schemas/answers.ts";
import * as requests from "../schemas/requests.ts";

const MAX_UPLOAD_BYTES = 20 * 1024 * 1024;

export function chatRoutes(
  { switchboard, webChat, logger }: AdminApiOptions,
  redact: (text: string) => string,
): Route[] {
  // The store has erased the chat's messages by now, but the chat also has them in memory, and has its files.
  switchboard.on("audit", ({ eventType, resource }) => {
    if (eventType !== "CHANNEL_PERSON_FORGOTTEN" || resource !== `channel:${WEB_CHAT_CHANNEL}`) return;
    webChat
      ?.clear?.()
      .catch((error: unknown) =>
        logger?.error({ cause: errorMessage(error) }, "Could not clear the console's chat"),
      );
  });

  function chat(): AdminWebChat {
    if (webChat) return webChat;
    throw new CofferError(
      "NO_WEB_CHAT",
      "The chat is off here. Give createAdminApi a webChat to turn it on.",
    );
  }

  // The operator is admitted on each use. An unused chat then has no owner, and an unpaired one gets back in.
  async function admitted(): Promise<AdminWebChat> {
    await switchboard.admit(WEB_CHAT_CHANNEL, chat().owner);
    return chat();
  }

  return [
    route(
      {
        method: "GET",
        path: "/api/chat",
        summary: "The console's chat, or what has changed in it",
        query: requests.chat,
        answer: answers.chat,
      },
      ({ query }) => {
        const view = chat().read(query.after);
        return {
          revision: view.revision,
          since: isoTime(view.since),
          typing_ms: view.typingMs,
          commands: view.commands.map(({ name, description }) => ({ name, description })),
          messages: view.messages.map(({ id, from, key, at, text, buttons, files, silent }) => ({
            id,
            from,
            key: from === "owner" ? key : undefined,
            at: isoTime(at),
            ...presentText(text),
            buttons: [...buttons],
            files: [...files],
            silent,
          })),
        };
      },
    ),
    route(
      {
        method: "POST",
        path: "/api/chat/messages",
        summary: "Send a prompt or a command as the operator",
        body: requests.chatMessage,
        answer: answers.done,
      },
      async ({ body }) => {
        await (await admitted()).say(redact(body.text), body.files, body.reply_to, body.key);
        return answers.DONE;
      },
    ),
    route(
      {
        method: "POST",
        path: "/api/chat/taps",
        summary: "Tap a button",
        body: requests.chatTap,
        answer: answers.done,
      },
      async ({ body }) => {
        await (await admitted()).tap(body.value);
        return answers.DONE;
      },
    ),
    route(
      {
        method: "POST",
        path: "/api/chat/files",
        summary: "Upload a file for a message",
        query: requests.chatUpload,
        upload: true,
        answer: answers.chatFile,
      },
      async ({ query, request }) => chat().upload(query.name, await readBytes(request, MAX_UPLOAD_BYTES)),
    ),
    route(
      {
        method: "GET",
        path: "/api/chat/files/:id",
        summary: "Download a file of the chat",
        media: ["application/octet-stream"],
      },
      ({ param }) =>
        new Response(chat().file(param("id")).content, {
          headers: { "content-type": "application/octet-stream", "content-disposition": "attachment" },
        }),
    ),
  ];
}
