import type { Link } from "../note/note";

type Kind = Pick<Link, "relation" | "detail">;

/** The eight labels of i2b2 2012, merged to three as its challenge did, and Chartline's own details. */
const TYPES = new Map<string, Kind>([
  ["BEFORE", { relation: "BEFORE" }],
  ["AFTER", { relation: "AFTER" }],
  ["OVERLAP", { relation: "OVERLAP" }],
  ["BEGUN_BY", { relation: "AFTER", detail: "BEGUN_BY" }],
  ["ENDED_BY", { relation: "BEFORE", detail: "ENDED_BY" }],
  ["BEFORE_OVERLAP", { relation: "BEFORE" }],
  ["SIMULTANEOUS", { relation: "OVERLAP" }],
  ["DURING", { relation: "OVERLAP" }],
  ["ONGOING", { relation: "OVERLAP", detail: "ONGOING" }],
  ["SAME_EVENT", { relation: "OVERLAP", detail: "SAME_EVENT" }],
  ["SAME_PERIOD", { relation: "OVERLAP", detail: "SAME_PERIOD" }],
]);

export const linkOfType = (type: string): Kind | undefined => TYPES.get(type.toUpperCase());
