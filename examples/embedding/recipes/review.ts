import { type CustomCommand, defineCommandPlugin } from "@coffer/channel-core";

export const review: CustomCommand = {
  description: "Review a service",
  run({ argument }) {
    if (argument) return { prompt: `Review the service ${argument}.` };
    return {
      reply: "Which service?",
      buttons: ["api", "web"].map((name) => ({ label: name, argument: name })),
    };
  },
};

export default defineCommandPlugin({ contract: 1, commands: { review } });
