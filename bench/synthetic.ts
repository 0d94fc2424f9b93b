import { Chartline, type ChartlineOptions } from "../src/cli/chartline";
import { parseMarkup } from "../src/formats/markup";
import { inOrder } from "../src/ingest/in-order";
import { Ingestor } from "../src/ingest/ingestor";
import { Random } from "../src/learn/random";
import { dayToIso } from "../src/note/calendar";
import type { Note } from "../src/note/note";
import { closeNote } from "../src/reason/close-note";

export const NAMES =
  "fever cough rash nausea syncope aspirin insulin metformin cefazolin colonoscopy biopsy anemia delirium headache furosemide".split(
    " ",
  );
const EVENTS = 5;
/** Patients with ten notes, for the questions about one patient. */
export const MIDDLING = 100;

/** A chain of dated events, of which one in ten shares its day with the one before. */
function note(id: string, patientId: string, day: number, names: string[], random: Random): Note {
  const sentences = random.shuffle(names).map((name, at) => {
    day += random.chance(0.1) ? 0 : 1 + Math.floor(random.next() * 3);
    return `Then {${name}|P #e${at} again at:t${at}} on {${dayToIso(day)}|DATE #t${at} =${dayToIso(day)}}.`;
  });
  return {
    ...parseMarkup(`${id} ${dayToIso(day)}\n${sentences.join(" ")}\n% ${names.map((_, at) => `e${at}`).join(" < ")}`),
    patientId,
  };
}

function* notes(patients: number): Generator<Note> {
  const random = new Random(1);
  const withOthers = (names: string[]): string[] => [...names, ...random.shuffle(NAMES)].slice(0, EVENTS);
  const charts: [string, number][] = [
    ["long", 1000],
    ...Array.from({ length: MIDDLING }, (_, index): [string, number] => [`middling${index}`, 10]),
  ];
  for (const [id, count] of charts) {
    for (let at = 0; at < count; at++)
      yield note(`${id}-${at}`, id, 20 * at, withOthers(at === count / 2 ? ["heparin", "stroke"] : []), random);
  }
  for (let index = charts.length; index < patients; index++) {
    yield note(
      `n${index}`,
      `p${index}`,
      15_000 + (index % 3000),
      withOthers(["heparin", "thrombocytopenia"].filter(() => random.chance(0.25))),
      random,
    );
  }
}

/** Fills a store through the real write path. The notes come labelled, so no model reads them. */
export async function fillStore(options: ChartlineOptions, patients: number): Promise<void> {
  const chartline = await Chartline.open(options);
  if ((await chartline.store.count()).patients < patients) {
    const extract = async (each: Note): Promise<ReturnType<typeof closeNote>> =>
      closeNote(each, { mentions: each.mentions!, links: each.links! });
    const ingestor = new Ingestor(chartline.store, { readiness: { model: "labels" }, extract });
    for await (const { status } of inOrder(notes(patients), 1000, (each) =>
      ingestor.ingest({ note: each, dayFirst: false, receivedAt: 1 }),
    )) {
      if (status === "REFUSED") throw new Error("A synthetic note was refused.");
    }
  }
  await chartline.charts.views.refresh();
  await chartline.close();
}
