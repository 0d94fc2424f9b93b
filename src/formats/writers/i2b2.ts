import { escapeUTF8 } from "entities";
import { byId, isEvent, isTime, threeWay, wordsOf, type ExtractedNote, type Mention } from "../../note/note";

// XML cannot hold these at all. A space in the place of each keeps every offset.
// eslint-disable-next-line no-control-regex
const ILLEGAL = /[\0-\x08\x0B\x0C\x0E-\x1F\uFFFE\uFFFF]/g;
const escaped = (text: string): string => escapeUTF8(text.replace(ILLEGAL, " ")).replaceAll("\r", "&#13;");

const tag = (name: string, attributes: Record<string, string | number | undefined>): string =>
  `<${name} ${Object.entries(attributes)
    .flatMap(([key, value]) => (value === undefined ? [] : `${key}="${escaped(String(value))}"`))
    .join(" ")} />`;

/** The XML of the 2012 challenge, with two attributes of Chartline's own: `experiencer` and `detail`. */
export function toI2b2({ text, mentions, links }: ExtractedNote): string {
  const [events, times, mentionsById] = [mentions.filter(isEvent), mentions.filter(isTime), byId(mentions)];
  const ids = new Map([
    ...events.map(({ id }, index) => [id, `E${index}`] as const),
    ...times.map(({ id }, index) => [id, `T${index}`] as const),
  ]);
  const span = (mention: Mention): object => ({
    id: ids.get(mention.id),
    start: mention.start,
    end: mention.end,
    text: wordsOf(text, mention),
  });
  const words = (id: string): string => wordsOf(text, mentionsById.get(id)!);
  const tags = [
    ...events.map((event) =>
      tag("EVENT", {
        ...span(event),
        modality: event.modality,
        polarity: event.polarity?.slice(0, 3),
        type: event.type,
        experiencer: event.experiencer,
      }),
    ),
    ...times.map((time) =>
      tag("TIMEX3", { ...span(time), type: time.type, val: time.value ?? "", mod: time.margin ? "APPROX" : "NA" }),
    ),
    ...links.map(({ from, to, relation, detail }, index) =>
      tag("TLINK", {
        id: `TL${index}`,
        fromID: ids.get(from),
        fromText: words(from),
        toID: ids.get(to),
        toText: words(to),
        type: threeWay(relation) ?? "",
        detail,
      }),
    ),
    ...times
      .filter(({ section }) => section)
      .map((time, index) =>
        tag("SECTIME", { ...span(time), id: `S${index}`, type: time.section, dvalue: time.value ?? "" }),
      ),
  ];
  const root = "ClinicalNarrativeTemporalAnnotation";
  return [
    '<?xml version="1.0" encoding="UTF-8" ?>',
    `<${root}>`,
    `<TEXT>${escaped(text)}</TEXT>`,
    "<TAGS>",
    ...tags,
    "</TAGS>",
    `</${root}>`,
    "",
  ].join("\n");
}
