const HEADINGS = {
  FAMILY: "family (medical )?(history|hx)|fhx?|fam hx|family",
  SOCIAL: "social (history|hx)|shx?|soc hx|social|habits",
  ALLERGIES:
    "(drug |medication |known )?allerg(y|ies)( to medications| and .*)?|all|adverse (drug )?reactions|intolerances",
  PRESENT_ILLNESS:
    "history of (the )?present(ing)? (illness|complaint)|hpi|(brief|interval|clinical) (history|hx)|history|subjective|s|(overnight|interval|24 ?h(our)?) events|events",
  PAST_HISTORY:
    "(past|prior) .*(history|hx)|(medical|surgical|psychiatric) (history|hx)|p[ms]hx?|pmh/psh|pphx?|comorbidities|problem list|background",
  COMPLAINT: "chief complaint|cc|reason( for .*)?|indications?|presenting complaint",
  DISCHARGE_MEDICATIONS:
    "(discharge|d/?c|transfer) (medications?|meds)|(medications?|meds) (on|at) (discharge|transfer)",
  HOME_MEDICATIONS:
    "(home|admission|outpatient|pta) (medications?|meds)|(medications?|meds) (on|at|prior to) (admission|home)",
  MEDICATIONS: "((current|active|inpatient) )?(medications?|meds)",
  REVIEW: "review of systems|ros",
  EXAM: "(physical |mental status )?exam(ination)?( .*)?|pe|mse|objective|o|vitals?( signs)?|vs",
  RESULTS: "(pertinent )?(labs?|laboratory( .*)?|results|data|studies|imaging|findings|micro(biology)?|pathology)",
  COURSE: "(brief |summary of )?(hospital|ed|icu|clinical|post-?op(erative)?) course( .*)?|course( by .*)?",
  DIAGNOSES: "(.* )?(diagnos[ie]s|dx)",
  PROCEDURES: "(.* )?(procedures?|operations?)( performed| in detail)?",
  PLAN: "assessment( and plan| ?[/&] ?plan)?|impression(/plan)?|imp|a ?[/&] ?p|a|p|plan|recommendations?|recs",
  FOLLOW_UP: "follow[- ]?up( .*)?|f/u|(discharge )?instructions|dispo(sition)?|return precautions",
};

export const SECTIONS = ["OTHER", ...(Object.keys(HEADINGS) as (keyof typeof HEADINGS)[])] as const;
export type SectionName = (typeof SECTIONS)[number];

export interface Section {
  name: SectionName;
  start: number;
}

const PATTERNS = Object.entries(HEADINGS).map(([name, words]) => [name, new RegExp(`^(${words})$`, "i")] as const);

// A short phrase that opens a line or sentence and ends in a colon, or that stands alone on its line, in Markdown or not.
const HEADING =
  /(?:^|[.,;] {0,3}| {2})([A-Za-z][A-Za-z0-9/& -]{0,45}):|^(?:#+ |\*\*)?([A-Za-z][A-Za-z/& -]{3,45})(?::?\*\*)?\r?$/gm;

/** A section runs to the next known heading, or to an unknown one that opens a paragraph. */
export function findSections(text: string): Section[] {
  const sections: Section[] = [{ name: "OTHER", start: 0 }];
  for (const match of text.matchAll(HEADING)) {
    const heading = match[1] ?? match[2];
    const start = match.index + match[0].indexOf(heading);
    const name = PATTERNS.find(([, pattern]) => pattern.test(heading.trim()))?.[0] as SectionName | undefined;
    const opensParagraph = match[1] && /\n\s*\n$/.test(text.slice(Math.max(start - 6, 0), start));
    if (name) sections.push({ name, start });
    else if (opensParagraph && sections.at(-1)?.name !== "COURSE") sections.push({ name: "OTHER", start });
  }
  return sections;
}
