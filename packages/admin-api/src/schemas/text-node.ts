import * as z from "zod";

// The core's `TextNode` is restated here, so that a client in a browser needs none of Node's types.

type Runs = readonly {
  readonly text: string;
  readonly bold?: true;
  readonly italic?: true;
  readonly strikethrough?: true;
  readonly code?: true;
  readonly url?: string;
}[];

/** One block of a styled text. */
export type TextNode =
  | { readonly type: "paragraph"; readonly runs: Runs }
  | { readonly type: "heading"; readonly level: number; readonly runs: Runs }
  | { readonly type: "code"; readonly text: string; readonly language?: string | undefined }
  | { readonly type: "quote"; readonly children: readonly TextNode[] }
  | {
      readonly type: "list";
      readonly first?: number | undefined;
      readonly items: readonly { readonly checked?: boolean; readonly children: readonly TextNode[] }[];
    }
  | {
      readonly type: "table";
      readonly align: readonly ("left" | "center" | "right")[];
      readonly header: readonly Runs[];
      readonly rows: readonly (readonly Runs[])[];
    }
  | { readonly type: "rule" };

export const textNode = z.looseObject({
  type: z.enum(["paragraph", "heading", "code", "quote", "list", "table", "rule"]),
}) as z.ZodType as z.ZodType<TextNode>;
