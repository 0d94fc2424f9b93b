import { Float, ID, Int } from "type-graphql";
import { Always, Maybe, Output } from "../fields";
import { EventType, Experiencer, Modality, Order, Polarity, Status } from "./enums";
import { Evidence, Step } from "./evidence";
import { PageInfo } from "./paging";

@Output("Onset", "When something began or ended, as far as the chart says.")
class Onset {
  @Maybe(
    () => String,
    "ISO 8601 at the precision known (2019, 2019-03, 2019-03-04, 2019-03-04T14:30); null when only bounds are.",
  )
  value?: string;
  @Maybe(() => String, "The first day that it can be.") earliest?: string;
  @Maybe(() => String, "The last day that it can be.") latest?: string;
  @Maybe(() => Float, "Of the weakest step behind the bounds, from 0 to 1.") confidence?: number;
}

@Output("Occurrence", "One thing that happened, however many times the notes mention it.")
export class Occurrence {
  @Always(() => ID, "Stable while the mention that first reports it is.") id!: string;
  @Always(() => String, "As a note wrote it.") name!: string;
  @Always(() => String, "What the name was taken to mean.") concept!: string;
  @Always(() => EventType, "Its kind.") type!: string;
  @Always(() => Status, "HAPPENED, unless a filter asked for others.") status!: string;
  @Always(() => Polarity, "Whether it is denied.") polarity!: string;
  @Always(() => Modality, "Whether it is a fact.") modality!: string;
  @Always(() => Experiencer, "Whom it happened to.") experiencer!: string;
  @Always(() => Onset, "When it began.") onset!: Onset;
  @Maybe(() => Onset, "When it ended, if the chart says anything of that.") end?: Onset;
  @Always(() => [Evidence], "Every mention of it, in the order of the notes.") evidence!: Evidence[];
  @Always(() => [Step], "The reasoning behind its onset.") chain!: Step[];
}

@Output("Term", "What a term was taken to mean.")
export class Term {
  @Always(() => String, "As it was given.") term!: string;
  @Always(() => String, "Its concept.") key!: string;
  @Always(
    () => Boolean,
    "Whether the vocabulary or any note has it. If not, an empty answer says nothing of the patient.",
  )
  known!: boolean;
  @Always(() => [String], "Near spellings, when it is not known.") suggestions!: string[];
}

@Output("Match", "What a term or an occurrence's id found in one chart.")
class Match {
  @Maybe(() => Term, "The term, if one was given.") term?: Term;
  @Always(() => [String], "The concepts that it matched. Empty if it never happened to this patient.")
  concepts!: string[];
}

@Output("OccurrenceConnection", "One page of occurrences, in timeline order.")
export class OccurrenceConnection {
  @Always(() => [Occurrence], "The items of this page.") nodes!: Occurrence[];
  @Always(() => Int, "On all pages.") totalCount!: number;
  @Always(() => PageInfo, "Where it ends.") pageInfo!: PageInfo;
  @Always(() => [Match], "One for each term or occurrence that the query named.") matches!: Match[];
}

@Output("Ordering", "The onset of one thing against the onset of another.")
export class Ordering {
  @Always(() => Order, "The first against the second.") relation!: string;
  @Maybe(() => Float, "Of the weakest step in the chain, from 0 to 1. Null for UNKNOWN.") confidence?: number;
  @Maybe(() => Int, "The fewest days that can lie from the first to the second.") minDays?: number;
  @Maybe(() => Int, "The most.") maxDays?: number;
  @Always(() => [Step], "The links and dates behind it.") chain!: Step[];
  @Always(() => [Evidence], "The sentences behind it.") evidence!: Evidence[];
  @Always(() => [Match], "What each of the two matched.") matches!: Match[];
}
