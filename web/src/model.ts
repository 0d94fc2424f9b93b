export interface Onset {
  value: string | null;
  earliest: string | null;
  latest: string | null;
}

export interface Occurrence {
  id: string;
  name: string;
  type: keyof typeof LANES;
  status: string;
  onset: Onset;
  end: Onset | null;
}

export interface Evidence {
  noteId: string;
  noteDate: string | null;
  start: number;
  end: number;
  quote: string;
  mention: { start: number; end: number; text: string };
}

export interface Step {
  rule: string;
  confidence: number;
  evidence: Evidence[];
  link: { noteId: string; from: string; to: string; relation: string; detail: string | null } | null;
}

export const OCCURRENCE = "id name type status onset { value earliest latest } end { value earliest latest }";
export const EVIDENCE = "noteId noteDate start end quote mention { start end text }";
export const STEP = `rule confidence evidence { ${EVIDENCE} } link { noteId from to relation detail }`;

export const LANES = {
  PROBLEM: "Problems",
  TREATMENT: "Treatments",
  TEST: "Tests",
  OCCURRENCE: "Occurrences",
  CLINICAL_DEPT: "Departments",
  EVIDENTIAL: "Reports",
};

/** NOT_EXPOSED becomes "not exposed". */
export const inWords = (name: string): string => name.toLowerCase().replaceAll("_", " ");
export const percent = (share: number): string => `${Math.floor(share * 100)}%`;
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
