import { Arg, Args, Ctx, ID, Mutation, Query, Resolver } from "type-graphql";
import { admit, ingestAll, type Intake, type JobProgress } from "../../ingest/intake";
import { unique } from "../../note/collections";
import type { Context } from "../context";
import { IngestResult, Job, NoteInput, UploadArgs } from "../types/ingest";

const NOTES = { description: "A bad note is refused alone." };

function jobFields({ id, total, results }: JobProgress): Job {
  const having = (wanted: string): IngestResult[] => results.filter(({ status }) => status === wanted);
  return {
    id,
    total,
    stored: having("STORED").length,
    unchanged: having("UNCHANGED").length,
    refused: having("REFUSED"),
    patientIds: unique(results.flatMap(({ patientId }) => patientId ?? [])),
    done: results.length === total,
  };
}

async function admitted(
  notes: Parameters<typeof admit>[1],
  action: string,
  { intake, dayFirst, audit }: Context,
): ReturnType<typeof admit> {
  const items = await admit(intake, notes, dayFirst);
  audit(
    action,
    items.flatMap((item) => ("note" in item ? item.note.patientId : [])),
  );
  return items;
}

const submit = async (items: Parameters<Intake["submit"]>[0], { intake }: Context): Promise<Job> =>
  jobFields((await intake.progress(await intake.submit(items)))!);

@Resolver()
export class IngestResolver {
  @Mutation(() => [IngestResult], {
    description: "Returns once each note is durably stored or refused. A known id replaces the earlier note.",
  })
  async ingestNotes(
    @Arg("notes", () => [NoteInput], NOTES) notes: NoteInput[],
    @Ctx() context: Context,
  ): Promise<IngestResult[]> {
    const results = await ingestAll(context.intake, await admitted(notes, "ingestNotes", context));
    for (const { status } of results) context.metrics.notes.inc({ status });
    return results;
  }

  @Mutation(() => Job, { description: "Returns at once. Follow the work with `job`." })
  async submitNotes(@Arg("notes", () => [NoteInput], NOTES) notes: NoteInput[], @Ctx() context: Context): Promise<Job> {
    return submit(await admitted(notes, "submitNotes", context), context);
  }

  @Mutation(() => Job, {
    description: "Like `submitNotes`, for a file in any text format that `chartline ingest` reads.",
  })
  async submitFile(@Args(() => UploadArgs) upload: UploadArgs, @Ctx() context: Context): Promise<Job> {
    const { notes, refused } = await context.readUpload(upload);
    return submit([...(await admitted(notes, "submitFile", context)), ...refused], context);
  }

  @Query(() => Job, { nullable: true, description: "Null after a week, and without Redis after a restart." })
  async job(
    @Arg("id", () => ID, { description: "From `submitNotes`." }) id: string,
    @Ctx() { intake }: Context,
  ): Promise<Job | undefined> {
    const progress = await intake.progress(id);
    return progress && jobFields(progress);
  }

  @Mutation(() => Boolean, { description: "Removes a note and all that was derived from it. False if there was none." })
  async deleteNote(
    @Arg("id", () => ID, { description: "The note's id." }) id: string,
    @Ctx() { charts, intake, audit }: Context,
  ): Promise<boolean> {
    await intake.finish((note) => note.id === id);
    return charts.deleteNote(id, audit);
  }

  @Mutation(() => Boolean, { description: "Removes all of a patient's notes. False if there were none." })
  async deletePatient(
    @Arg("id", () => ID, { description: "The patient's id." }) id: string,
    @Ctx() { charts, intake, audit }: Context,
  ): Promise<boolean> {
    await intake.finish((note) => note.patientId === id);
    return charts.deletePatient(id, audit);
  }
}
