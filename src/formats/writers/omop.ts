import { groupBy, maxBy } from "../../note/collections";
import type { Namer } from "../../note/concept";
import { byId, datesOnset, happened, isEvent, isTime, wordsOf } from "../../note/note";
import type { NoteRecord } from "../../note/record";
import { sentenceFinder } from "../../note/sentences";

export const NOTE_NLP_COLUMNS =
  "note_nlp_id note_id section_concept_id snippet offset lexical_variant note_nlp_concept_id note_nlp_source_concept_id nlp_system nlp_date nlp_datetime term_exists term_temporal term_modifiers".split(
    " ",
  );
export const COHORT_COLUMNS = ["cohort_definition_id", "subject_id", "cohort_start_date", "cohort_end_date"];

/** The width of the CDM's text columns. */
const VARCHAR = 250;

/** One NOTE_NLP row for each event, without the leading id. `conceptId` is 0 where no OHDSI concept is known. */
export function noteNlpRows(
  { note, model, receivedAt }: NoteRecord,
  namer: Namer,
  conceptId: (key: string) => number,
): unknown[][] {
  const [name, sentenceOf, times] = [namer(note), sentenceFinder(note.text), byId(note.mentions.filter(isTime))];
  const onsets = groupBy(
    note.links.filter((link) => datesOnset(link) && /^\d/.test(times.get(link.to)?.value ?? "")),
    ({ from }) => from,
  );
  const readAt = new Date(receivedAt / 1000).toISOString();
  return note.mentions.filter(isEvent).map((event) => {
    const { concept } = name(event);
    const sentence = sentenceOf(event);
    const start = Math.max(sentence.start, Math.min(event.start - VARCHAR / 2, sentence.end - VARCHAR));
    const onset = times.get(maxBy(onsets.get(event.id) ?? [], ({ confidence = 1 }) => confidence)?.to ?? "")?.value;
    const modifiers = {
      type: event.type,
      polarity: event.polarity,
      modality: event.modality,
      experiencer: event.experiencer,
      concept,
    };
    return [
      note.id,
      0,
      wordsOf(note.text, { start, end: sentence.end }).slice(0, VARCHAR),
      event.start,
      wordsOf(note.text, event).slice(0, VARCHAR),
      conceptId(concept),
      0,
      `Chartline ${model}`,
      readAt.slice(0, 10),
      readAt.slice(0, 19).replace("T", " "),
      happened(event) ? "Y" : "N",
      onset ?? (event.phase === "HISTORY" ? "past" : ""),
      Object.entries(modifiers)
        .map((pair) => pair.join("="))
        .join("; "),
    ];
  });
}
