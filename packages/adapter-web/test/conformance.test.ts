import { describeAdapter } from "@coffer/testkit";
import { webChat, webChatOwner } from "../src/web-chat.ts";

describeAdapter("the web chat", () => {
  // A chat has one person, so the suite's second person writes in a chat of their own.
  const ownerChat = webChat();
  const strangerChat = webChat({ chatId: "elsewhere", senderId: "9001", chatKind: "private" });
  const chatOf = (id) => (id === webChatOwner.senderId ? ownerChat : strangerChat);
  return {
    adapter: {
      ...ownerChat,
      async listen(host, signal) {
        await Promise.all([ownerChat.listen(host, signal), strangerChat.listen(host, signal)]);
      },
    },
    dropsRepeats: true,
    people: { owner: { id: webChatOwner.senderId }, stranger: { id: "9001" } },
    platform: {
      say({ id }, text, options) {
        const chat = chatOf(id);
        return chat.say(
          text,
          options?.files?.map(({ name, content }) => chat.upload(name, content).id),
        );
      },
      tap: ({ id }, message, label) =>
        chatOf(id).tap(message.buttons.find((button) => button.label === label).value),
      typingCount: (id) => (chatOf(id).read().typingMs > 0 ? 1 : 0),
      messages: (id) =>
        chatOf(id)
          .read()
          .messages.filter((message) => message.from === "bot")
          .map((message) => ({
            id: String(message.id),
            text: message.text.text,
            buttons: message.buttons,
            file: message.files[0] && chatOf(id).file(message.files[0].id),
          })),
    },
  };
});
