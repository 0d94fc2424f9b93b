import { dayRange } from "../note/calendar";
import { obtain } from "../note/collections";
import type { Namer, Naming } from "../note/concept";
import * as vocabulary from "../note/note";
import type { EventMention, ExtractedNote, Link, Mention } from "../note/note";
import { sentenceFinder } from "../note/sentences";
import { cite, type Cite } from "./claim";
import type { Moments } from "./moments";

/** One mention of an event, with the moments at which the thing that it names began and ended. */
export interface Report extends Naming {
  frame: NoteFrame;
  mention: EventMention;
  cite: Cite;
  happened: boolean;
  onset: number;
  end?: number;
  /** The month or year that the note gives for its onset. */
  stated?: string;
  /** The report that this one was copied forward from. */
  original?: Report;
}

export const inChartOrder = (a: Report, b: Report): number => a.cite[0] - b.cite[0] || a.cite[1] - b.cite[1];

/** One note's place in the chart: its reports, and the moments of its encounter, in their order. */
export class NoteFrame {
  readonly illness: number;
  readonly admission: number;
  readonly discharge: number;
  readonly written: number;
  readonly reports: Map<string, Report>;
  readonly mentions: Map<string, Mention>;
  /** With the event first, and without those that say nothing of onsets. */
  readonly links: Link[];
  readonly sentenceOf: (span: vocabulary.Span) => vocabulary.Span;
  private readonly timeMoments = new Map<string, number>();

  constructor(
    readonly note: ExtractedNote,
    readonly index: number,
    private readonly moments: Moments,
    namer: Namer,
  ) {
    [this.illness, this.admission, this.discharge, this.written] = [0, 1, 2, 3].map(() => moments.add());
    this.mentions = vocabulary.byId(note.mentions);
    this.sentenceOf = sentenceFinder(note.text);
    const name = namer(note);
    this.reports = new Map(
      note.mentions.filter(vocabulary.isEvent).map((mention) => {
        const { concept, keys } = name(mention);
        const happened = vocabulary.happened(mention);
        return [
          mention.id,
          { concept, keys, frame: this, mention, cite: cite(index, mention), happened, onset: moments.add() },
        ];
      }),
    );
    // OVERLAP is not transitive here, so a link that clashed only with a chain of them still counts.
    this.links = [...note.links, ...note.rejectedLinks.filter(({ reason }) => reason === "OVERLAP_CHAIN")]
      .filter(({ detail, relation }) => detail !== "SAME_PERIOD" && vocabulary.threeWay(relation))
      .map((link) => vocabulary.eventFirst(link, this.mentions));
  }

  /** The last day on which the note can have been written. */
  get lastDay(): number | undefined {
    return dayRange(this.note.date)?.[1];
  }

  /** A further report from the same words, for a further date that they have. */
  recurrenceOf(report: Report): Report {
    const recurrence = {
      ...report,
      mention: { ...report.mention, repeat: true },
      onset: this.moments.add(),
      end: undefined,
      stated: undefined,
    };
    this.reports.set(`\0${this.reports.size}`, recurrence);
    return recurrence;
  }

  endOf(report: Report): number {
    return (report.end ??= this.moments.add());
  }

  /** A moment for a time that has no date, but that others count from. */
  momentOf(timeId: string): number {
    return obtain(this.timeMoments, timeId, () => this.moments.add());
  }
}
