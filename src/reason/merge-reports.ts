import { append, groupBy } from "../note/collections";
import { notAfter, strictlyBefore, type Grounds } from "./claim";
import { linkGrounds } from "./link-claims";
import type { Moments } from "./moments";
import { inChartOrder, type NoteFrame, type Report } from "./note-frame";
import { SURE } from "./thresholds";

/** A mention is compared with this many of the latest episodes of its concept, and with the first. */
const EPISODES_TRIED = 3;
/** Something going on this long after it ended is a new episode. */
const LONGEST_PAUSE_DAYS = 30;
const [SAME_WORDS, BROADER_WORDS] = [0.95, 0.8];

/** A test for something is not the thing: "potassium" may be measured or given. */
const family = ({ mention }: Report, concept: string): string => `${mention.type === "TEST"} ${concept}`;

const likely = <T>(episodes: readonly T[]): T[] => [
  ...episodes.slice(-EPISODES_TRIED).reverse(),
  ...(episodes.length > EPISODES_TRIED ? [episodes[0]] : []),
];

/** Decides which mentions report one occurrence: those of one concept whose onsets nothing tells apart. */
export class Merger {
  /** The first report of each episode of each concept. */
  private readonly episodes = new Map<string, Report[]>();

  constructor(private readonly moments: Moments) {}

  mergeCopies(frames: readonly NoteFrame[]): void {
    for (const frame of frames)
      for (const report of frame.reports.values()) if (report.original) this.unite(report.original, report, 1);
  }

  /** Within each note first, so that its diagnosis list joins its own story and not an old one. */
  mergeRepeats(frames: readonly NoteFrame[]): void {
    for (const frame of frames) {
      const inNote = new Map<string, Report[]>();
      const firsts = [...frame.reports.values()].filter((report) => report.happened && !this.join(report, inNote));
      for (const report of firsts) this.join(report, this.episodes);
      for (const link of frame.links.filter(
        ({ detail, confidence = 1 }) => detail === "SAME_EVENT" && confidence >= SURE.same,
      )) {
        const [a, b] = [frame.reports.get(link.from), frame.reports.get(link.to)];
        if (a?.happened && b?.happened)
          this.moments.unite(a.onset, b.onset, linkGrounds("SAME_OCCURRENCE", link, [a.cite, b.cite]));
      }
    }
  }

  /** Last, and only where the chart has not said otherwise: "the bleed" is the GI bleed, and a recurrence comes later. */
  relateEpisodes(frames: readonly NoteFrame[]): void {
    const all = [...this.episodes.values()].flat().sort(inChartOrder);
    const narrower = new Map<string, Report[]>();
    for (const report of all) for (const key of report.keys.slice(1)) append(narrower, family(report, key), report);
    const stated = new Set(
      frames.flatMap(({ reports }) =>
        [...reports.values()].flatMap(({ stated, onset }) => (stated ? this.moments.find(onset) : [])),
      ),
    );
    const isDated = ({ onset }: Report): boolean =>
      stated.has(this.moments.find(onset)) || this.moments.dayRange(onset)[1] - this.moments.dayRange(onset)[0] < 32;
    for (const [name, episodes] of this.episodes) {
      const kinds = narrower.get(name) ?? [];
      for (const [index, report] of episodes.entries()) {
        const previous = episodes[index - 1] as Report | undefined;
        if (previous && report.mention.repeat) this.order(previous, report, strictlyBefore);
        if (isDated(report) || report.mention.repeat || !kinds.length) continue;
        const known = kinds.filter(({ cite }) => cite[0] <= report.cite[0]);
        if (groupBy(known, ({ concept }) => concept).size === 1)
          likely(known).some((kind) => this.unite(kind, report, BROADER_WORDS));
      }
      // An undated kind of a problem began no earlier than the problem, unless it was already told as history.
      const [first] = episodes;
      const isLater = ({ mention, cite }: Report): boolean => mention.phase !== "HISTORY" || cite[0] > first.cite[0];
      if (first.mention.type !== "PROBLEM" || !isDated(first)) continue;
      for (const kind of kinds.filter((each) => !isDated(each) && isLater(each))) this.order(first, kind, notAfter);
    }
  }

  private join(report: Report, episodes: Map<string, Report[]>): boolean {
    const name = family(report, report.concept);
    // A recurrence may be told twice, but it is never the first episode.
    const candidates = likely(episodes.get(name) ?? []).filter(
      ({ mention }) => !report.mention.repeat || mention.repeat || report.original,
    );
    const joined = candidates.some((episode) => this.unite(episode, report, SAME_WORDS));
    if (!joined) append(episodes, name, report);
    return joined;
  }

  private unite(first: Report, second: Report, confidence: number): boolean {
    const grounds: Grounds = { rule: "SAME_OCCURRENCE", confidence, cites: [first.cite, second.cite] };
    const [ended, goingOn] = [first.end, second.end].map((end) =>
      end === undefined ? undefined : this.moments.dayRange(end),
    );
    if (ended && goingOn && goingOn[0] - ended[1] > LONGEST_PAUSE_DAYS) {
      this.order(first, second, strictlyBefore);
      return false;
    }
    if (!this.moments.unite(first.onset, second.onset, grounds)) return false;
    if (first.end !== undefined && second.end !== undefined) this.moments.unite(first.end, second.end, grounds);
    first.end ??= second.end;
    return true;
  }

  private order(first: Report, second: Report, constraint: typeof notAfter): void {
    this.moments.accept({
      rule: "SAME_OCCURRENCE",
      confidence: 0.7,
      cites: [first.cite, second.cite],
      constraints: [constraint(first.onset, second.onset)],
    });
  }
}
