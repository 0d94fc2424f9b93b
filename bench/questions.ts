import { NAMES } from "./synthetic";

export const TIMELINE =
  "query ($id: ID!) { patient(id: $id) { timeline(first: 50) { nodes { id name type onset { value } } } } }";
export const BEFORE =
  'query ($id: ID!) { patient(id: $id) { before(term: "heparin", first: 50) { totalCount nodes { name } } } }';
export const ORDER = 'query ($id: ID!) { patient(id: $id) { order(a: "heparin", b: "stroke") { relation } } }';
/** A new name makes it a new definition, which must be judged afresh. */
export const COHORT =
  'query ($id: String) { cohort(input: { name: $id, exposure: ["heparin"], outcome: ["thrombocytopenia"] }) { members(first: 50) { totalCount nodes { patientId } } } }';
export const INGEST = "mutation ($notes: [NoteInput!]!) { ingestNotes(notes: $notes) { status } }";

/** Each has terms of its own, which the server must first read from the store. */
export const otherCohort = (number: number): string =>
  `{ cohort(input: { exposure: ["${NAMES[2 * number]}"], outcome: ["${NAMES[2 * number + 1]}"] }) { attrition { remaining } } }`;
