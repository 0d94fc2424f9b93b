import { dayRange } from "../note/calendar";
import { groupBy } from "../note/collections";
import { byId, datesOnset, happened, isEvent, isTime, type Link, type Mention, type Note } from "../note/note";

/** An event whose every date lies past the day of writing has not happened yet, however it is worded. */
export function markPlans({ date, mentions, links }: Note & { mentions: Mention[]; links: Link[] }): void {
  const [written, times] = [dayRange(date), byId(mentions.filter(isTime))];
  const dating = groupBy(
    links.filter((link) => datesOnset(link) && dayRange(times.get(link.to)?.value)),
    ({ from }) => from,
  );
  // A counted date that lands in the future is more often a wrong anchor.
  const isAhead = ({ to }: Link): boolean =>
    dayRange(times.get(to)!.value)![0] > written![1] && (times.get(to)!.anchor ?? "NOTE") === "NOTE";
  for (const event of written ? mentions.filter(isEvent).filter(happened) : []) {
    if (dating.get(event.id)?.every((link) => link.direct && isAhead(link)))
      Object.assign(event, { modality: "PROPOSED", phase: undefined, phaseConfidence: undefined });
  }
}
