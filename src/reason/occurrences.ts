import { groupBy, maxBy, unique } from "../note/collections";
import { wordsOf } from "../note/note";
import type { Moments } from "./moments";
import { inChartOrder, type Report } from "./note-frame";
import type { Occurrence } from "./view";

/** A problem or treatment dated again this soon is still going on, not starting anew. */
const SAME_SPELL_DAYS = 3;
/** A denial this soon after a suspicion rules it out. */
const WORK_UP_DAYS = 90;

/** The reports of one occurrence. The first one's onset is the occurrence's. */
export type Episode = Report[];

/** Whatever is known to precede something has a smaller key, so the timeline agrees with every answer. */
function timelineKey([{ onset, frame, happened, cite }]: Episode, moments: Moments): number[] {
  const [day, minute] = [moments.days, moments.minutes].map(({ variables }) => variables[moments.find(onset)]);
  const latest = happened || day.most < Infinity ? day.most : (frame.lastDay ?? Infinity);
  return [latest, day.least, minute.most, day.potential, minute.potential, cite[0], cite[1]];
}

function inTimelineOrder(episodes: Episode[], moments: Moments): Episode[] {
  return episodes
    .map((episode) => ({ episode, key: timelineKey(episode, moments) }))
    .sort((a, b) => {
      const at = a.key.findIndex((part, index) => part !== b.key[index]);
      return at < 0 ? 0 : a.key[at] - b.key[at];
    })
    .map(({ episode }) => episode);
}

/** Gathers reports into occurrences, in timeline order. */
export function gatherEpisodes(reports: readonly Report[], moments: Moments): Episode[] {
  const groups = groupBy(reports, ({ happened, onset, frame, concept, mention, original }) => {
    if (happened) return moments.find(onset);
    return `${(original?.frame ?? frame).index} ${mention.polarity} ${mention.modality} ${mention.experiencer} ${concept}`;
  });
  const spells = new Map<string, { episode: Episode; first: number; last: number }>();
  return inTimelineOrder([...groups.values()], moments).filter((episode) => {
    const [{ happened, concept, mention, onset }] = episode;
    const [least, most] = moments.dayRange(onset);
    if (!happened || (mention.type !== "PROBLEM" && mention.type !== "TREATMENT") || most - least > SAME_SPELL_DAYS)
      return true;
    const spell = spells.get(concept);
    if (
      !spell ||
      least < spell.first ||
      least > spell.last + SAME_SPELL_DAYS ||
      episode.some((each) => each.mention.repeat || each.concept !== concept)
    ) {
      spells.set(concept, { episode, first: most, last: most });
      return true;
    }
    for (const report of episode) spell.episode.push(report);
    // A drug given daily is one course, but a problem that keeps coming back is many.
    if (mention.type === "TREATMENT") spell.last = most;
    return false;
  });
}

/** `denials` are the chart's negated reports of each concept. */
export function describe(
  episode: Episode,
  index: number,
  denials: ReadonlyMap<string, Report[]>,
  end: number | undefined,
): Occurrence {
  const reports = episode.toSorted(inChartOrder);
  const [first] = reports;
  const { frame, mention, happened } = first;
  const named = maxBy(reports, ({ keys }) => keys.length)!;
  const { polarity = "POSITIVE", modality = "FACTUAL", experiencer = "PATIENT" } = mention;
  const doubted = modality === "POSSIBLE" && polarity === "POSITIVE" && experiencer === "PATIENT";
  return {
    id: `${frame.note.id}:${mention.start}-${mention.end}`,
    index,
    name: wordsOf(named.frame.note.text, named.mention).replace(/\s+/g, " "),
    concept: named.concept,
    keys: unique(episode.flatMap(({ keys }) => keys)),
    type: named.mention.type ?? "OCCURRENCE",
    polarity,
    modality,
    experiencer,
    happened,
    suspected:
      doubted &&
      !denials
        .get(named.concept)
        ?.some((denial) => inChartOrder(denial, first) > 0 && !(denial.frame.lastDay! - frame.lastDay! > WORK_UP_DAYS)),
    cites: reports.map(({ cite }) => cite),
    stated: maxBy(
      episode.flatMap(({ stated }) => stated ?? []),
      ({ length }) => length,
    ),
    end,
  };
}
