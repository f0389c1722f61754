/** What the bridges tell the owner in their own words. `agent` is the CLI's name. */
export const notices = {
  memoryLost: (agent: string): string =>
    `${agent} could not resume this conversation, so it goes on without its memory of the earlier turns.`,
  retrying: (agent: string, cause: string): string =>
    `${agent} is retrying a failed request to its model (${cause}). This can take minutes.`,
  noise: (agent: string): string =>
    `${agent} printed something that Coffer does not understand. It was ignored.`,
  modelChanged: (agent: string, from: string, to: string): string =>
    `${agent} answered with ${to} instead of ${from}.`,
  stillWorking: (agent: string): string =>
    `${agent} may still be running what this turn started. That ends once its other conversations' turns are over.`,
  pictureMissing: (name: string): string => `The picture ${name} can no longer be read, so it was left out.`,
};
