import { ArgsType, ID, InputType, Int } from "type-graphql";
import type { LinkReview } from "../../ingest/review";
import type { Assertion, Detail, EventType, Relation } from "../../note/note";
import type { Status } from "../../query/filter";
import { Always, Maybe } from "../fields";
import * as enums from "./enums";
import { PageArgs } from "./paging";

@InputType({ description: "Which occurrences to keep." })
class OccurrenceFilter {
  @Maybe(() => [enums.EventType], "Only these kinds.") types?: EventType[];
  @Maybe(() => [enums.Status], "Only HAPPENED by default.") statuses?: Status[];
  @Maybe(() => String, "Known to have begun in or after this day, month or year.") from?: string;
  @Maybe(() => String, "Known to have begun in or before it.") to?: string;
  @Maybe(() => Boolean, "Also keep those that may or may not lie between the dates.") uncertain?: boolean;
}

@ArgsType()
class ListArgs extends PageArgs {
  @Maybe(() => OccurrenceFilter, "Which to keep.") filter?: OccurrenceFilter;
}

@ArgsType()
export class TimelineArgs extends ListArgs {
  @Maybe(() => String, "Only the occurrences of this term.") term?: string;
}

@ArgsType()
export class ReferenceArgs extends ListArgs {
  @Maybe(() => String, "Stands for its first real occurrence.") term?: string;
  @Maybe(() => ID, "One occurrence, in place of a term.") occurrence?: string;
}

@ArgsType()
export class WindowArgs extends ReferenceArgs {
  @Maybe(() => Int, "Only what is known to lie within this many days of it.") withinDays?: number;
}

@ArgsType()
export class PairArgs {
  @Maybe(() => String, "The first term.") a?: string;
  @Maybe(() => String, "The second term.") b?: string;
  @Maybe(() => ID, "An occurrence in place of `a`.") aOccurrence?: string;
  @Maybe(() => ID, "An occurrence in place of `b`.") bOccurrence?: string;
}

@ArgsType()
export class BetweenArgs extends ListArgs {
  @Maybe(() => String, "The earlier term.") a?: string;
  @Maybe(() => String, "The later term.") b?: string;
  @Maybe(() => ID, "An occurrence in place of the earlier.") aOccurrence?: string;
  @Maybe(() => ID, "An occurrence in place of the later.") bOccurrence?: string;
}

@ArgsType()
export class LinkReviewArgs implements LinkReview {
  @Always(() => ID, "The note.") noteId!: string;
  @Always(() => ID, "The first mention's id.") from!: string;
  @Always(() => ID, "The second mention's id.") to!: string;
  @Always(() => enums.LinkVerdict, "RELABEL also adds a link where there is none.") verdict!: LinkReview["verdict"];
  @Maybe(() => enums.Relation, "For RELABEL: the first against the second.") relation?: Relation;
  @Maybe(() => enums.Detail, "For RELABEL, from an event to a time.") detail?: Detail;
}

@ArgsType()
export class AssertionArgs implements Assertion {
  @Always(() => ID, "The note.") noteId!: string;
  @Always(() => ID, "The event's id.") mentionId!: string;
  @Maybe(() => enums.Polarity, "Its right polarity.") polarity?: Assertion["polarity"];
  @Maybe(() => enums.Modality, "Its right modality.") modality?: Assertion["modality"];
  @Maybe(() => enums.Experiencer, "Its right experiencer.") experiencer?: Assertion["experiencer"];
}
