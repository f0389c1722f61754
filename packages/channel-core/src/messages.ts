export type Messages = Record<string, never>;
