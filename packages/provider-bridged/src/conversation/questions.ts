import type { Owner, Question } from "@coffer/agent-registry";
import { z } from "zod";

/** Questions as Claude Code words them, which other agents have taken over. */
export const questionList = z.array(
  z
    .object({
      question: z.string(),
      options: z.array(z.object({ label: z.string(), description: z.string().optional() })).nullish(),
      multiSelect: z.boolean().optional(),
    })
    .transform(
      ({ question, options, multiSelect }): Question => ({
        text: question,
        options: options ?? [],
        multiple: multiSelect,
      }),
    ),
);

/** Asks one question after another, and stops at the first that gets no answer. */
export async function askEach<Asked extends Question>(
  owner: Pick<Owner, "ask">,
  questions: readonly Asked[],
  withdrawn: AbortSignal,
): Promise<{ question: Asked; answer: string }[]> {
  const answered = [];
  for (const question of questions) {
    const { text, options, multiple } = question;
    const answer = await owner.ask({ text, options, multiple }, withdrawn);
    if (answer === undefined) break;
    answered.push({ question, answer });
  }
  return answered;
}
