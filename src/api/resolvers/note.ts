import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { wordsOf, type ExtractedNote } from "../../note/note";
import type { NoteRecord } from "../../note/record";
import { listInferredLinks, listNotes } from "../../query/catalogue";
import type { Context } from "../context";
import { AssertionArgs, LinkReviewArgs } from "../types/arguments";
import { LinkConnection, Note, NoteConnection } from "../types/note";
import { PageArgs, SearchArgs } from "../types/paging";

export const noteFields = ({ note, model, corrections }: NoteRecord): object => ({
  ...note,
  model,
  corrections,
  mentions: note.mentions.map((mention) => ({ ...mention, text: wordsOf(note.text, mention) })),
});

function audited(record: NoteRecord, action: string, { audit }: Context): object {
  audit(action, [record.note.patientId]);
  return noteFields(record);
}

@Resolver(() => Note)
export class NoteResolver {
  @Query(() => Note, { nullable: true, description: "Null if there is none." })
  async note(
    @Arg("id", () => ID, { description: "The note's id." }) id: string,
    @Ctx() context: Context,
  ): Promise<object | undefined> {
    const record = await context.charts.store.record(id);
    return record && audited(record, "note", context);
  }

  @Query(() => NoteConnection, { description: "All notes, in order of id. `search` reads through their ids and text." })
  async notes(@Args(() => SearchArgs) args: SearchArgs, @Ctx() { charts, audit }: Context): Promise<object> {
    const page = await listNotes(charts, args);
    audit(
      "notes",
      page.nodes.map(({ note }) => note.patientId),
    );
    return { ...page, nodes: page.nodes.map(noteFields) };
  }

  @FieldResolver(() => LinkConnection, {
    description: "The links that the seven rules of closure add to the stated ones.",
  })
  inferredLinks(@Root() note: ExtractedNote, @Args(() => PageArgs) args: PageArgs): Promise<object> {
    return listInferredLinks(note, args);
  }

  @Mutation(() => Note, {
    description:
      "Confirms, rejects or relabels a link. This outranks the models, and outlives a new extraction of the same words.",
  })
  async correctLink(@Args(() => LinkReviewArgs) args: LinkReviewArgs, @Ctx() context: Context): Promise<object> {
    return audited(await context.review.link(args, context.caller.id), "correctLink", context);
  }

  @Mutation(() => Note, { description: "Changes whether, or to whom, a mentioned event happened." })
  async correctAssertion(
    @Args(() => AssertionArgs) { noteId, mentionId, ...assertion }: AssertionArgs,
    @Ctx() context: Context,
  ): Promise<object> {
    return audited(
      await context.review.assertion(noteId, mentionId, assertion, context.caller.id),
      "correctAssertion",
      context,
    );
  }
}
