import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { type RepositoryReport, workspaceChanges } from "../changes/workspace-changes.ts";
import { composeNotice, quieten } from "../delivery/compose.ts";
import { spoolFile } from "../delivery/files.ts";
import { lines } from "../messages/format.ts";
import { LIMITS } from "../settings/limits.ts";
import type { ChannelSettings } from "../settings/settings.ts";
import type { OutboxContent } from "../store/records.ts";
import { excerpt } from "../support/clean.ts";
import type { Decision } from "../turns/lane-draft.ts";
import { workplaceOf } from "../turns/turn-request.ts";
import { answer, type Invocation } from "./command.ts";

const PATCH_FILE = "changes.patch";
const LISTED_FILES = 15;
const LISTED_PROBLEMS = 5;
const NAME_CHARACTERS = 120;

/** `/diff`: a short list of the uncommitted changes, and the patch as a file. */
export async function diffCommand({ lane }: Invocation): Promise<Decision> {
  const { settings } = lane;
  const { messages } = settings;
  const abandoned = new AbortController();
  const timer = setTimeout(() => abandoned.abort(new Error(messages.whyDiffSlow)), LIMITS.diffMs);
  try {
    const signal = AbortSignal.any([abandoned.signal, lane.closed]);
    const reports = await lane.arrivals.waitFor(
      workspaceChanges(workplaceOf(lane), settings.scratch, signal),
    );
    if (!reports) return answer(messages.diffStopped);
    if (reports.length === 0) return answer(messages.noRepositories);
    const list = composeNotice(settings, listOf(settings, reports));
    const contents = quieten([...list, ...(await patchOf(settings, reports))]);
    return (draft) => draft.post(contents, { urgent: true });
  } finally {
    clearTimeout(timer);
    abandoned.abort();
  }
}

function listOf(
  { messages, describe, clean }: ChannelSettings,
  reports: readonly RepositoryReport[],
): string {
  const short = (text: string): string => excerpt(clean(text), NAME_CHARACTERS);
  const changes = reports.flatMap((report) => ("changes" in report ? report.changes : []));
  const files = changes.flatMap((one) => one.files);
  const leftOut = changes.reduce((sum, one) => sum + one.leftOut, 0);
  const problems = reports.flatMap((report) =>
    "error" in report ? messages.diffUnread(short(report.name || "."), short(describe(report.error))) : [],
  );
  const total = (field: "added" | "removed"): number => files.reduce((sum, file) => sum + file[field], 0);
  const rows = files.map(({ path, added, removed }) => `${short(path)}${counts(added, removed)}`);
  const first = (all: readonly string[], most: number): string =>
    lines(...all.slice(0, most), all.length > most && messages.andMore(all.length - most));
  return lines(
    files.length > 0 && messages.diffHeading(files.length) + counts(total("added"), total("removed")),
    files.length + leftOut + problems.length === 0 && messages.noChanges,
    first(rows, LISTED_FILES),
    leftOut > 0 && messages.diffLeftOut(leftOut),
    first(problems, LISTED_PROBLEMS),
  );
}

function counts(added: number, removed: number): string {
  return `${added > 0 ? ` +${added}` : ""}${removed > 0 ? ` −${removed}` : ""}`;
}

async function patchOf(
  settings: ChannelSettings,
  reports: readonly RepositoryReport[],
): Promise<OutboxContent[]> {
  const { adapter, messages, describe, redact } = settings;
  const patch = Buffer.concat(reports.flatMap((report) => ("changes" in report ? report.changes.patch : [])));
  if (patch.length === 0) return [];
  const text = patch.toString();
  const blanked = redact(text);
  // Files in another encoding keep their bytes, so that the patch still applies.
  const content = blanked === text ? patch : Buffer.from(blanked);
  const file =
    content.length > (adapter.files?.maxUploadBytes ?? Number.POSITIVE_INFINITY)
      ? { name: `${PATCH_FILE}.gz`, content: await promisify(gzip)(content) }
      : { name: PATCH_FILE, content };
  try {
    return [await spoolFile(settings, file)];
  } catch (error) {
    return composeNotice(settings, messages.fileNotSent(file.name, describe(error)));
  }
}
