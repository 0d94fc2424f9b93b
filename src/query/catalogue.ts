import { termWords } from "../concepts/words";
import { badInput } from "../note/errors";
import type { ExtractedNote, Link } from "../note/note";
import type { NoteRecord } from "../note/record";
import { inferredLinks } from "../reason/closure";
import type { Charts } from "./charts";
import { pacer } from "./pace";
import { pageSize, scan, take, toPage, type Maybe, type Paged, type PageRequest } from "./paging";

export interface Search extends PageRequest {
  search?: Maybe<string>;
}

const contains = (search: Maybe<string>, ...texts: string[]): boolean =>
  !search || texts.some((text) => text.toLowerCase().includes(search.toLowerCase()));

export const allRecords = (
  { store }: Pick<Charts, "store">,
  patientId?: Maybe<string>,
  after?: Maybe<string>,
): AsyncGenerator<NoteRecord> =>
  scan(
    (page) => store.records(page, patientId ?? undefined),
    ({ note }) => note.id,
    after,
    16,
  );

const itself = (id: string): string => id;

export const allPatientIds = ({ store }: Charts, after?: Maybe<string>): AsyncGenerator<string> =>
  scan((page) => store.patientIds(page), itself, after, 1000);

export const pageOfPatients = (
  charts: Charts,
  request: PageRequest,
  keep: (id: string) => boolean,
): Promise<Paged<string>> => take(allPatientIds(charts, request.after), request, itself, keep);

export const listPatients = (charts: Charts, request: Search): Promise<Paged<string>> =>
  pageOfPatients(charts, request, (id) => contains(request.search, id));

export function listNotes(charts: Charts, request: Search & { patientId?: Maybe<string> }): Promise<Paged<NoteRecord>> {
  return take(
    allRecords(charts, request.patientId, request.after),
    request,
    ({ note }) => note.id,
    ({ note }) => contains(request.search, note.id, note.text),
  );
}

/** The concepts in the notes that begin with some letters. A brand name or abbreviation leads with its concept. */
export async function listConcepts(charts: Charts, request: Search): Promise<Paged<{ key: string; patients: number }>> {
  const { store, vocabulary } = charts;
  const [size, search] = [pageSize(request), request.search?.trim().toLowerCase() ?? ""];
  await charts.views.refresh();
  const meant = termWords(search).length ? vocabulary.keyOf(search) : search;
  const lead =
    meant.startsWith(search) || request.after
      ? []
      : (await store.concepts(meant, { limit: 1 })).filter(({ key }) => key === meant);
  const after = request.after?.startsWith(search) ? request.after : undefined;
  return toPage([...lead, ...(await store.concepts(search, { after, limit: size + 1 }))], size, ({ key }) => key);
}

/** A cursor is a pair's two places among the mentions, so a page costs the same however far in it lies. */
export async function listInferredLinks(
  { mentions, links }: ExtractedNote,
  request: PageRequest,
): Promise<Paged<Link>> {
  if (!/^\d+:\d+$/.test(request.after ?? "0:0")) throw badInput("This is not a cursor of inferredLinks.");
  const [ids, pace] = [mentions.map(({ id }) => id), pacer()];
  async function* rows(): AsyncGenerator<Link> {
    for (const row of inferredLinks(ids, links, request.after?.split(":").map(Number))) {
      yield* row;
      await pace();
    }
  }
  return take(rows(), request, ({ from, to }) => `${ids.indexOf(from)}:${ids.indexOf(to)}`);
}
