import { Float, ID, Int } from "type-graphql";
import { Always, Maybe, Output } from "../fields";
import * as enums from "./enums";
import { connectionOf } from "./paging";

@Output("Mention", "Words in a note that name an event or a time.")
export class Mention {
  @Always(() => ID, "Unique within its note.") id!: string;
  @Always(() => enums.MentionKind, "Event or time.") kind!: string;
  @Maybe(() => enums.MentionType, "Its type.") type?: string;
  @Always(() => Int, "Where it starts, in UTF-16 units.") start!: number;
  @Always(() => Int, "Just past where it ends.") end!: number;
  @Always(() => String, "Its words.") text!: string;
  @Maybe(() => enums.Polarity, "Of an event.") polarity?: string;
  @Maybe(() => enums.Modality, "Of an event.") modality?: string;
  @Maybe(() => enums.Experiencer, "Of an event.") experiencer?: string;
  @Maybe(() => enums.Phase, "Of an event that happened.") phase?: string;
  @Maybe(() => String, "A time's ISO 8601 value, if this note settles it.") value?: string;
  @Maybe(() => enums.SectionTime, "Whether a time is the admission or the discharge.") section?: string;
  @Maybe(() => String, "What a relative time counts from: a mention's id, NOTE, ADMISSION, DISCHARGE or SURGERY.")
  anchor?: string;
  @Maybe(() => String, "How far it lies from there, as a signed ISO duration.") offset?: string;
}

@Output("Link", "A TLINK between two mentions of one note.")
export class Link {
  @Always(() => ID, "The first mention's id.") from!: string;
  @Always(() => ID, "The second mention's id.") to!: string;
  @Always(() => enums.Relation, "The first against the second.") relation!: string;
  @Maybe(() => enums.Detail, "What the relation leaves out.") detail?: string;
  @Maybe(() => Float, "From 0 to 1. Null where the closure inferred it.") confidence?: number;
  @Maybe(() => enums.LinkSource, "Where it came from.") source?: string;
  @Maybe(() => enums.Rejection, "Why it was rejected, if it was.") reason?: string;
}

@Output("Correction", "One correction by a reviewer.")
export class Correction {
  @Always(() => String, "LINK or ASSERTION.") kind!: string;
  @Always(() => String, "The token that made it, as the audit log names it.") by!: string;
  @Always(() => String, "When, in UTC.") at!: string;
}

@Output("Note", "A note, with what was read in it.")
export class Note {
  @Always(() => ID, "As it was given.") id!: string;
  @Always(() => ID, "Its patient.") patientId!: string;
  @Maybe(() => String, "When it was written.") date?: string;
  @Maybe(() => String, "Its kind, as it was given.") type?: string;
  @Maybe(() => String, "The day of admission, if it was given.") admission?: string;
  @Maybe(() => String, "The day of discharge, if it was given.") discharge?: string;
  @Always(() => String, "As it was given.") text!: string;
  @Always(() => String, "The id of the model that read it.") model!: string;
  @Always(() => [Mention], "Its events and times, in text order.") mentions!: Mention[];
  @Always(() => [Link], "The stated links, which never contradict each other.") links!: Link[];
  @Always(() => [Link], "The links that surer ones contradicted, or that a reviewer rejected.") rejectedLinks!: Link[];
  @Always(() => [Correction], "Oldest first.") corrections!: Correction[];
}

export const NoteConnection = connectionOf("Note", () => Note);
export const LinkConnection = connectionOf("Link", () => Link);
