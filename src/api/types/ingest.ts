import { ArgsType, ID, InputType, Int } from "type-graphql";
import { Always, Maybe, Output } from "../fields";
import * as enums from "./enums";

@InputType({ description: "A mention from your own tagger. What it leaves out is predicted." })
class MentionInput {
  @Always(() => ID, "Unique within its note.") id!: string;
  @Always(() => enums.MentionKind, "Event or time.") kind!: string;
  @Always(() => Int, "Where it starts, in UTF-16 units.") start!: number;
  @Always(() => Int, "Just past where it ends.") end!: number;
  @Maybe(() => enums.MentionType, "Its type.") type?: string;
  @Maybe(() => enums.Polarity, "Of an event.") polarity?: string;
  @Maybe(() => enums.Modality, "Of an event.") modality?: string;
  @Maybe(() => enums.Experiencer, "Of an event.") experiencer?: string;
  @Maybe(() => String, "A time's ISO 8601 value.") value?: string;
}

@InputType({ description: "A pair of your own mentions. Without a relation, it gets one." })
class LinkInput {
  @Always(() => ID, "The first mention's id.") from!: string;
  @Always(() => ID, "The second mention's id.") to!: string;
  @Maybe(() => enums.Relation, "The first against the second.") relation?: string;
  @Maybe(() => enums.Detail, "What the relation leaves out.") detail?: string;
}

@InputType({ description: "A clinical note." })
export class NoteInput {
  @Always(() => ID, "A known id replaces the earlier note.") id!: string;
  @Always(() => ID, "Its patient.") patientId!: string;
  @Maybe(() => String, "When the note was written, in ISO 8601.") date?: string;
  @Always(() => String, "At most 1 MB.") text!: string;
  @Maybe(() => String, "Its kind, such as Discharge summary.") type?: string;
  @Maybe(() => String, "The day of admission, in ISO 8601.") admission?: string;
  @Maybe(() => String, "The day of discharge, in ISO 8601.") discharge?: string;
  @Maybe(() => [MentionInput], "With these, no others are sought.") mentions?: MentionInput[];
  @Maybe(() => [LinkInput], "With these, no other pairs are sought.") links?: LinkInput[];
}

@ArgsType()
export class UploadArgs {
  @Always(() => String, "The file's name, whose extension gives its format.") name!: string;
  @Always(() => String, "Its bytes.") base64!: string;
  @Maybe(() => ID, "Whom a text or XML file is about.") patientId?: string;
  @Maybe(() => String, "When a text or XML file was written.") date?: string;
}

@Output("IngestResult", "What became of one note.")
export class IngestResult {
  @Always(() => ID, "The note.") noteId!: string;
  @Always(() => enums.IngestStatus, "STORED and UNCHANGED are both durable.") status!: string;
  @Maybe(() => String, "Why it was refused.") message?: string;
}

@Output("Job", "Notes that are being ingested in the background.")
export class Job {
  @Always(() => ID, "For `job`.") id!: string;
  @Always(() => Int, "Notes submitted.") total!: number;
  @Always(() => Int, "Notes durably stored so far.") stored!: number;
  @Always(() => Int, "Notes that were stored already.") unchanged!: number;
  @Always(() => [IngestResult], "Notes refused so far, each with its reason.") refused!: IngestResult[];
  @Always(() => [ID], "The patients of the notes that are stored.") patientIds!: string[];
  @Always(() => Boolean, "Whether every note is accounted for.") done!: boolean;
}
