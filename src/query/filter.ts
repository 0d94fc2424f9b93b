import { dayRange } from "../note/calendar";
import { badInput } from "../note/errors";
import type { EventType } from "../note/note";
import type { Chart } from "../reason/chart";
import type { Occurrence } from "../reason/view";
import type { Maybe } from "./paging";

export const STATUSES = ["HAPPENED", "NEGATED", "POSSIBLE", "CONDITIONAL", "PROPOSED", "SOMEONE_ELSE"] as const;
export type Status = (typeof STATUSES)[number];

export interface Filter {
  types?: Maybe<EventType[]>;
  /** HAPPENED alone by default. */
  statuses?: Maybe<Status[]>;
  from?: Maybe<string>;
  to?: Maybe<string>;
  /** Also keeps those whose onset may or may not lie between the dates. */
  uncertain?: Maybe<boolean>;
}

export function statusOf({
  polarity,
  modality,
  experiencer,
}: Pick<Occurrence, "polarity" | "modality" | "experiencer">): Status {
  if (experiencer === "OTHER") return "SOMEONE_ELSE";
  return polarity === "NEGATIVE" ? "NEGATED" : modality === "FACTUAL" ? "HAPPENED" : modality;
}

function edge(value: Maybe<string>, side: 0 | 1): number {
  const range = value == null ? [-Infinity, Infinity] : dayRange(value);
  if (!range) throw badInput(`"${value}" is not a date in ISO 8601 form, such as 2022, 2022-03 or 2022-03-20.`);
  return range[side];
}

export function filtered(
  chart: Chart,
  occurrences: readonly Occurrence[],
  { types, statuses, from, to, uncertain }: Filter,
): Occurrence[] {
  const [first, last] = [edge(from, 0), edge(to, 1)];
  return occurrences.filter((occurrence) => {
    if (
      !(statuses ? statuses.includes(statusOf(occurrence)) : occurrence.happened) ||
      (types && !types.includes(occurrence.type))
    )
      return false;
    if (from == null && to == null) return true;
    const [least, most] = chart.days.range(occurrence.index);
    return uncertain ? most >= first && least <= last : least >= first && most <= last;
  });
}
