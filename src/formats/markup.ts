import { badInput } from "../note/errors";
import { TIME_TYPES, type Link, type Mention, type Note, type TimeType } from "../note/note";

const TYPES = {
  P: "PROBLEM",
  T: "TEST",
  R: "TREATMENT",
  O: "OCCURRENCE",
  E: "EVIDENTIAL",
  D: "CLINICAL_DEPT",
} as const;

const FLAGS: Record<Mention["kind"], Record<string, Partial<Mention>>> = {
  EVENT: {
    neg: { polarity: "NEGATIVE" },
    poss: { modality: "POSSIBLE" },
    cond: { modality: "CONDITIONAL" },
    plan: { modality: "PROPOSED" },
    other: { experiencer: "OTHER" },
    hx: { phase: "HISTORY" },
    pre: { phase: "RECENT" },
    stay: { phase: "STAY" },
    now: { phase: "NOW" },
    again: { repeat: true },
  },
  TIME: { admission: { section: "ADMISSION" }, discharge: { section: "DISCHARGE" }, today: { today: true } },
};

const LINKS: Record<string, Partial<Link>> = {
  at: { relation: "OVERLAP" },
  began: { relation: "AFTER", detail: "BEGUN_BY" },
  ended: { relation: "BEFORE", detail: "ENDED_BY" },
  ongoing: { relation: "OVERLAP", detail: "ONGOING" },
  before: { relation: "BEFORE" },
  after: { relation: "AFTER" },
  same: { relation: "OVERLAP", detail: "SAME_EVENT" },
};

const UNMARKED = { polarity: "POSITIVE", modality: "FACTUAL", experiencer: "PATIENT", phase: "UNSTATED" } as const;

/** Splits a `.notes` file, whose markup `models/corpus/GUIDELINE.md` defines, into one block for each note. */
export const markupBlocks = (source: string): string[] => source.split(/^=== /m).slice(1);

export function parseMarkup(block: string): Required<Pick<Note, "mentions" | "links">> & Note {
  const [heading, ...lines] = block.split(/\r?\n/);
  const [id, date] = heading.trim().split(/\s+/);
  const body = lines.filter((line) => !line.startsWith("%")).join("\n");
  const mentions: Mention[] = [];
  const links = lines.filter((line) => line.startsWith("%")).flatMap(chainLinks);
  let removed = 0;
  const text = body
    .trimEnd()
    .replace(/\{([^{}|]+)\|([^{}]+)\}/g, (whole, words: string, labels: string, at: number) => {
      const start = at - removed;
      removed += whole.length - words.length;
      mentions.push(parseMention(labels, { id: `_${mentions.length}`, start, end: start + words.length }, links));
      return words;
    });
  const stray = /.{0,20}[{}].{0,20}/.exec(text);
  if (stray) throw badInput(`a brace is not part of a mention: "${stray[0]}"`);
  return { id, patientId: id, date, text, mentions, links };
}

function parseMention(source: string, place: Pick<Mention, "id" | "start" | "end">, links: Link[]): Mention {
  const [type, ...labels] = source.trim().split(/\s+/);
  const id = labels.find((label) => label.startsWith("#"))?.slice(1) ?? place.id;
  if (!(type in TYPES) && !TIME_TYPES.includes(type as TimeType)) throw badInput(`unknown type in "${source}"`);
  const mention: Mention =
    type in TYPES
      ? { ...place, id, kind: "EVENT", type: TYPES[type as keyof typeof TYPES], ...UNMARKED }
      : { ...place, id, kind: "TIME", type: type as TimeType };
  for (const label of labels.filter((each) => !each.startsWith("#"))) {
    const [, indirect, name, to] = /^(~?)(\w+):(.+)$/.exec(label) ?? [];
    if (name in LINKS) links.push({ from: id, to, ...LINKS[name], direct: !indirect });
    else if (label in FLAGS[mention.kind]) Object.assign(mention, FLAGS[mention.kind][label]);
    else if (mention.kind === "TIME" && label.startsWith("=")) mention.value = label.slice(1);
    else if (mention.kind === "TIME" && label.startsWith("^")) {
      mention.anchor = label.slice(1).replace(/\.end$/, "");
      if (label.endsWith(".end")) mention.fromEnd = true;
    } else throw badInput(`unknown label "${label}" in "${source}"`);
  }
  return mention;
}

/** `a < b = c < d` puts both b and c after a and before d; `b,c` does too, but says nothing of b against c. */
function chainLinks(line: string): Link[] {
  const ids = (part: string): string[] => part.split(/[\s,=]+/).filter(Boolean);
  const pairs = (parts: string[], relation: Link["relation"]): Link[] =>
    parts
      .slice(1)
      .flatMap((part, index) => ids(parts[index]).flatMap((from) => ids(part).map((to) => ({ from, to, relation }))));
  const steps = line.slice(1).split("<");
  return [...pairs(steps, "BEFORE"), ...steps.flatMap((step) => pairs(step.split("="), "OVERLAP"))];
}
