import { dayRange } from "../note/calendar";
import { byId, datesOnset, isTime, wordsOf, type Note } from "../note/note";
import { Closure } from "../reason/closure";

/** What is wrong with a labelled note's spans, dates and order. */
export function labelFaults({ text, date, mentions = [], links = [] }: Note): string[] {
  const faults: string[] = [];
  const mentionsById = byId(mentions);
  for (const mention of mentions) {
    const words = wordsOf(text, mention);
    if (words !== words.trim()) faults.push(`"${words}" starts or ends with a space`);
    if (!isTime(mention)) continue;
    if (mention.value && !dayRange(mention.value)) faults.push(`"${words}" has the impossible value ${mention.value}`);
    if (mention.today && mention.value && !mention.value.startsWith(date ?? "")) faults.push(`"${words}" is not today`);
  }
  const onsets = new Map<string, string>();
  for (const link of links.filter(datesOnset)) {
    const time = mentionsById.get(link.to);
    if (time && isTime(time) && time.value && !onsets.has(link.from)) onsets.set(link.from, time.value);
  }
  const order = new Closure();
  for (const link of links.filter(
    ({ relation, to }) => relation === "BEFORE" && mentionsById.get(to)?.kind === "EVENT",
  )) {
    const [earlier, later] = [link.from, link.to].map((id) => dayRange(onsets.get(id)));
    if (earlier && later && earlier[0] > later[1]) faults.push(`${link.from} < ${link.to} contradicts their dates`);
    if (order.contradicts(link)) faults.push(`${link.from} < ${link.to} closes a cycle`);
    else order.add(link);
  }
  return faults;
}
