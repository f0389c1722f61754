export type CommandOptions = Record<string, never>;
