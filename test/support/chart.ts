import { namer } from "../../src/concepts/namer";
import { Vocabulary } from "../../src/concepts/vocabulary";
import { readExpressions } from "../../src/extract/time/read-expressions";
import { fillTimeValues } from "../../src/extract/time/values";
import { readVocabulary } from "../../src/formats/vocabulary";
import { isTime } from "../../src/note/note";
import { buildView } from "../../src/reason/build-view";
import { Chart } from "../../src/reason/chart";
import { labelled } from "./chartline";

export const loadLexicon = async () => new Vocabulary(await readVocabulary(["lexicon"]));

/** A labelled note whose times have been worked out from their words. */
export function resolved(id, date, markup, dayFirst = false) {
  const note = labelled(id, "p", date, markup);
  fillTimeValues(note, readExpressions(note.text, note.mentions.filter(isTime), dayFirst));
  return note;
}

/** The chart of some [date, markup] pairs, through JSON as a store would keep it. */
export function chartOf(vocabulary, ...notes) {
  const view = buildView(
    notes.map(([date, markup], index) => resolved(`n${index}`, date, markup)),
    namer(vocabulary),
  );
  const chart = new Chart(JSON.parse(JSON.stringify(view)));
  const find = (term) => chart.named(vocabulary.keyOf(term)).filter(({ happened }) => happened);
  return {
    chart,
    find,
    onsets: (term) => find(term).map(({ index }) => chart.dating(index).value),
    order: (a, b) => chart.order(find(a), find(b)).relation,
  };
}
