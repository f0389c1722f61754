import type { ModelAnswer, ModelRequest } from "@coffer/testkit/model";

/** The file that the agents are asked about. */
export const NOTES = { name: "notes.md", text: "# Release notes\n\n- Faster start\n- Fewer surprises\n" };

/** The slow tests end once this file is in the workspace. */
export const TESTS_MAY_END = "tests-may-end";

/** What the owners say to the agents. */
export const PROMPTS = {
  count: `How long is ${NOTES.name}?`,
  pack: (archive: string): string => `Pack it into ${archive}`,
  test: "Run the slow tests",
  steer: "Answer in French",
  recall: "What did I ask first?",
  introduce: "Who is there?",
  hang: "Plan the next release",
  thank: "Thanks!",
};

/** Stands in for the language model. Its words are fixed, and every fact in them is read from the request. */
export function demoModel({ prompt, toolResults, model, messages }: ModelRequest): ModelAnswer {
  const output = toolResults.at(-1);
  const archive = /^Pack it into (~\/[\w.]+)$/.exec(prompt)?.[1];
  if (archive) {
    if (output === undefined) return { shell: `tar -czvf ${archive} ${NOTES.name}`, escalate: true };
    return output.includes(NOTES.name) ? `Packed into ${archive}.` : `tar failed: ${output}`;
  }
  if (prompt === PROMPTS.count) {
    if (output === undefined) return { shell: `wc -l ${NOTES.name}` };
    const lines = new RegExp(`(\\d+) ${NOTES.name}`).exec(output)?.[1];
    return lines ? `It has ${lines} lines.` : `wc failed: ${output}`;
  }
  if (prompt === PROMPTS.test)
    return output === undefined
      ? { shell: `until [ -e ${TESTS_MAY_END} ]; do sleep 0.1; done` }
      : `The tests ended with: ${output}`;
  if (prompt === PROMPTS.steer) return "Les tests passent.";
  if (prompt.endsWith(PROMPTS.recall)) {
    const first = /^User:\n> (.*)/m.exec(prompt)?.[1];
    return first ? `You asked: ${first}` : "I was not told.";
  }
  if (prompt === PROMPTS.introduce) {
    const heard = messages.filter(({ role }) => role === "user").length;
    return `A stand-in for ${model}. This is message ${heard} of our conversation.`;
  }
  return prompt === PROMPTS.hang ? { text: "Let me think.", ending: "hang" } : "You are welcome.";
}
