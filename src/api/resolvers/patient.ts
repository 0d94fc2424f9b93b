import { Arg, Args, Ctx, FieldResolver, ID, Int, Query, Resolver, Root } from "type-graphql";
import { listNotes, listPatients } from "../../query/catalogue";
import type { Answer } from "../../query/occurrence";
import { Patient as Chart, type Answers, type OrderAnswer, type Reference } from "../../query/patient";
import type { Context } from "../context";
import { Always, Output } from "../fields";
import { BetweenArgs, PairArgs, ReferenceArgs, TimelineArgs, WindowArgs } from "../types/arguments";
import { Step } from "../types/evidence";
import { NoteConnection } from "../types/note";
import { Occurrence, OccurrenceConnection, Ordering } from "../types/occurrence";
import { connectionOf, SearchArgs } from "../types/paging";
import { noteFields } from "./note";

@Output("Patient", "One patient's chart, made of all their notes.")
class Patient {
  @Always(() => ID, "As their notes give it.") id!: string;
  @Always(() => Int, "How many notes they have.") noteCount!: number;
  @Always(() => [Step], "What the notes said, but could not be true beside surer claims.") contradictions!: Step[];
}

@Output("PatientEntry", "A patient in a list. Ask `patient` for their chart.")
class PatientEntry {
  @Always(() => ID, "As their notes give it.") id!: string;
}

const PatientConnection = connectionOf("Patient", () => PatientEntry);

const pair = ({ a, b, aOccurrence, bOccurrence }: PairArgs): [Reference, Reference] => [
  { term: a, occurrence: aOccurrence },
  { term: b, occurrence: bOccurrence },
];

@Resolver(() => Patient)
export class PatientResolver {
  @Query(() => Patient, { nullable: true, description: "Null if no note is theirs." })
  async patient(
    @Arg("id", () => ID, { description: "The patient's id." }) id: string,
    @Ctx() { charts, audit }: Context,
  ): Promise<Chart | undefined> {
    const patient = await Chart.find(id, charts);
    if (patient) audit("patient", [id]);
    return patient;
  }

  @Query(() => PatientConnection, { description: "Patients in order of id. `search` looks at the id." })
  async patients(@Args(() => SearchArgs) args: SearchArgs, @Ctx() { charts, audit }: Context): Promise<object> {
    const page = await listPatients(charts, args);
    audit("patients", page.nodes);
    return { ...page, nodes: page.nodes.map((id) => ({ id })) };
  }

  @FieldResolver(() => OccurrenceConnection, {
    description: "What happened to the patient, in order, across all notes.",
  })
  timeline(@Root() patient: Chart, @Args(() => TimelineArgs) args: TimelineArgs): Answers {
    return patient.timeline(args);
  }

  @FieldResolver(() => OccurrenceConnection, { description: "What is known to have begun before it did." })
  before(@Root() patient: Chart, @Args(() => WindowArgs) args: WindowArgs): Answers {
    return patient.before(args);
  }

  @FieldResolver(() => OccurrenceConnection, { description: "What is known to have begun after it did." })
  after(@Root() patient: Chart, @Args(() => WindowArgs) args: WindowArgs): Answers {
    return patient.after(args);
  }

  @FieldResolver(() => OccurrenceConnection, {
    description: "What began after it did, on a day when it is known to have been going on.",
  })
  during(@Root() patient: Chart, @Args(() => ReferenceArgs) args: ReferenceArgs): Answers {
    return patient.during(args);
  }

  @FieldResolver(() => OccurrenceConnection, { description: "What cannot be placed before or after it." })
  unordered(@Root() patient: Chart, @Args(() => ReferenceArgs) args: ReferenceArgs): Answers {
    return patient.unordered(args);
  }

  @FieldResolver(() => OccurrenceConnection, { description: "What began after a did and before b did." })
  between(@Root() patient: Chart, @Args(() => BetweenArgs) args: BetweenArgs): Answers {
    return patient.between(...pair(args), args);
  }

  @FieldResolver(() => Occurrence, { nullable: true, description: "Null when the term never happened to the patient." })
  firstOccurrence(
    @Root() patient: Chart,
    @Arg("term", () => String, { description: "A drug, problem, test or procedure." }) term: string,
  ): Answer | undefined {
    return patient.firstOccurrence(term);
  }

  @FieldResolver(() => Occurrence, { nullable: true, description: "Null if the chart no longer has it." })
  occurrence(
    @Root() patient: Chart,
    @Arg("id", () => ID, { description: "The occurrence's id." }) id: string,
  ): Answer | undefined {
    return patient.occurrence(id);
  }

  @FieldResolver(() => Ordering, { description: "The onset of a against the onset of b." })
  order(@Root() patient: Chart, @Args(() => PairArgs) args: PairArgs): OrderAnswer {
    return patient.order(...pair(args));
  }

  @FieldResolver(() => NoteConnection, {
    name: "notes",
    description: "Their notes, in order of id. `search` looks at the id and the text.",
  })
  async patientNotes(
    @Root() { id }: Chart,
    @Args(() => SearchArgs) args: SearchArgs,
    @Ctx() { charts }: Context,
  ): Promise<object> {
    const page = await listNotes(charts, { ...args, patientId: id });
    return { ...page, nodes: page.nodes.map(noteFields) };
  }
}
