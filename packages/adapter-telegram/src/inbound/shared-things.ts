import { z } from "zod";

const words = z.string().optional();
const location = z.object({ latitude: z.number(), longitude: z.number() });

/** What people attach that is neither text nor a file. One of an unexpected shape counts as unreadable. */
const shape = z.object({
  location: location.optional(),
  venue: z.object({ title: z.string(), address: words, location: location.optional() }).optional(),
  contact: z.object({ phone_number: z.string(), first_name: words, last_name: words }).optional(),
  poll: z
    .object({
      question: z.string(),
      description: words,
      options: z.array(z.object({ text: z.string(), voter_count: z.number().default(0) })),
    })
    .optional(),
  checklist: z
    .object({
      title: z.string(),
      tasks: z.array(z.object({ text: z.string(), completion_date: z.number().optional() })),
    })
    .optional(),
  dice: z.object({ emoji: z.string(), value: z.number() }).optional(),
});

/** The place, contact, poll, checklist or dice roll in a message, in words. */
export function sharedThingIn(content: Readonly<Record<string, unknown>>): string | undefined {
  if (content.text) return undefined;
  const { location, venue, contact, poll, checklist, dice } = shape.safeParse(content).data ?? {};
  const at = location ?? venue?.location;
  const position = at && `latitude ${at.latitude}, longitude ${at.longitude}`;
  if (venue) return `[Place: ${joined([venue.title, venue.address, position], ", ")}]`;
  if (position) return `[Location: ${position}]`;
  if (contact) {
    const name = joined([contact.first_name, contact.last_name], " ");
    return `[Contact: ${joined([name, contact.phone_number], ", ")}]`;
  }
  if (poll) {
    const options = poll.options.map(({ text, voter_count }) => `- ${text} (votes: ${voter_count})`);
    return joined([`[Poll: ${poll.question}]`, poll.description, ...options], "\n");
  }
  if (checklist) {
    const tasks = checklist.tasks.map(
      ({ text, completion_date }) => `- [${completion_date ? "x" : " "}] ${text}`,
    );
    return joined([`[Checklist: ${checklist.title}]`, ...tasks], "\n");
  }
  return dice && `[Dice roll: ${dice.emoji} ${dice.value}]`;
}

function joined(parts: readonly (string | undefined)[], separator: string): string {
  return parts.filter(Boolean).join(separator);
}
