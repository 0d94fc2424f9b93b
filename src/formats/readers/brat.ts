import { badInput } from "../../note/errors";
import * as vocabulary from "../../note/note";
import type { Link, Mention, Note } from "../../note/note";
import type { Reader } from "../reader";
import { linkOfType } from "../tlink-types";
import { identify } from "./text";

/** Besides Chartline's own type names: those of MACCROBAT. Spans of any other type are left out. */
const TYPES: Record<string, string> = {
  SIGN_SYMPTOM: "PROBLEM",
  DISEASE_DISORDER: "PROBLEM",
  DIAGNOSTIC_PROCEDURE: "TEST",
  MEDICATION: "TREATMENT",
  THERAPEUTIC_PROCEDURE: "TREATMENT",
  CLINICAL_EVENT: "OCCURRENCE",
  ACTIVITY: "OCCURRENCE",
  OUTCOME: "OCCURRENCE",
  NONBIOLOGICAL_LOCATION: "CLINICAL_DEPT",
};

const among = <T extends string>(values: readonly T[], value: string | undefined): T | undefined =>
  values.find((each) => each === value);

/** brat counts characters, and may count a line's end as one or as two. The quoted words say which. */
function spanFinder(text: string): (offsets: number[], words: string) => vocabulary.Span | undefined {
  const countings = [/[^]/gu, /\r\n|[^]/gu].map((unit) => [
    ...Array.from(text.matchAll(unit), ({ index }) => index),
    text.length,
  ]);
  const squeezed = (words: string): string => words.replace(/\s+/g, "");
  return (offsets, words) => {
    const covered = (places: number[]): string =>
      offsets
        .map((offset, index) => (index % 2 ? "" : text.slice(places[offset], places[offsets[index + 1]])))
        .join("");
    const places = countings.find((each) => squeezed(covered(each)) === squeezed(words));
    return places && { start: places[offsets[0]], end: places[offsets.at(-1)!] };
  };
}

export function parseBrat(text: string, annotations: string): Pick<Note, "mentions" | "links"> {
  const lines = annotations
    .split(/\r\n?|\n/)
    .map((line) => line.split("\t"))
    .map(([id, body = "", words = ""]) => ({ id, parts: body.trim().split(/[ ;]/), words }));
  const [mentions, findSpan] = [new Map<string, Mention>(), spanFinder(text)];
  for (const {
    id,
    parts: [name, ...offsets],
    words,
  } of lines.filter(({ id }) => id.startsWith("T"))) {
    const type = TYPES[name.toUpperCase()] ?? name.toUpperCase();
    const [event, time] = [among(vocabulary.EVENT_TYPES, type), among(vocabulary.TIME_TYPES, type)];
    if (!event && !time && !/^(EVENT|TIMEX3?)$/.test(type)) continue;
    const span = findSpan(offsets.map(Number), words);
    if (!span) throw badInput(`the offsets of ${id} do not point at its words`);
    mentions.set(
      id,
      event || type === "EVENT"
        ? { id, kind: "EVENT", type: event, ...span }
        : { id, kind: "TIME", type: time, ...span },
    );
  }
  const triggers = new Map(
    lines.filter(({ id }) => id.startsWith("E")).map(({ id, parts }) => [id, parts[0].split(":")[1]]),
  );
  const find = (name = ""): Mention | undefined =>
    mentions.get(triggers.get(name.replace(/.*:/, "")) ?? name.replace(/.*:/, ""));

  const links: Link[] = [];
  for (const {
    id,
    parts: [written, ...targets],
    words,
  } of lines) {
    const [name, mention] = [written.toUpperCase(), find(targets[0])];
    const kind = linkOfType(name);
    if (/^[R*]/.test(id) && kind) {
      const ends = targets.flatMap((target) => find(target) ?? []);
      if (id === "*") ends.sort(vocabulary.inTextOrder);
      links.push(
        ...ends
          .slice(1)
          .flatMap((to, index) => (to === ends[index] ? [] : { from: ends[index].id, to: to.id, ...kind })),
      );
    } else if (mention?.kind === "EVENT" && /^[AM]/.test(id)) {
      const value = targets[1]?.toUpperCase();
      if (/^NEGAT/.test(name) || name === "POLARITY")
        mention.polarity = value?.startsWith("POS") ? "POSITIVE" : "NEGATIVE";
      if (name === "MODALITY") mention.modality = among(vocabulary.MODALITIES, value);
      if (name === "EXPERIENCER") mention.experiencer = among(vocabulary.EXPERIENCERS, value);
    } else if (mention?.kind === "TIME") {
      if (name === "SECTION") mention.section = among(vocabulary.SECTION_TIMES, targets[1]);
      if (id.startsWith("#") && /^(\d{4}|P\w+|R\/P\w+)[\dT:-]*$/.test(words)) mention.value = words;
    }
  }
  return mentions.size ? { mentions: [...mentions.values()], links: links.length ? links : undefined } : {};
}

export const readBrat: Reader = async function* (source, run) {
  const [text, annotations] = [
    await source.whole(),
    await source.again(source.path.replace(/\.txt$/i, ".ann")).whole(),
  ];
  yield { read: () => ({ ...identify(source, run, text), text, ...parseBrat(text, annotations) }) };
};
