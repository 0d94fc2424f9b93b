import { Arg, Args, Ctx, Int, Query, Resolver } from "type-graphql";
import { listConcepts } from "../../query/catalogue";
import { TermMatch } from "../../query/terms";
import type { Context } from "../context";
import { Always, Output } from "../fields";
import { Term } from "../types/occurrence";
import { connectionOf, PageArgs } from "../types/paging";

@Output("Concept", "Something that the stored notes mention.")
class Concept {
  @Always(() => String, "Its name, which works as a term.") key!: string;
  @Always(() => Int, "To how many patients it happened.") patients!: number;
}

const ConceptConnection = connectionOf("Concept", () => Concept);

@Resolver()
export class ConceptResolver {
  @Query(() => ConceptConnection, { description: "The concepts in the stored notes, in order of name." })
  concepts(
    @Arg("search", () => String, {
      nullable: true,
      description: "The first letters of a name, or a whole brand name or abbreviation.",
    })
    search: string | undefined,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() { charts }: Context,
  ): Promise<object> {
    return listConcepts(charts, { ...args, search });
  }

  @Query(() => Term, { description: "What a term is taken to mean." })
  term(
    @Arg("term", () => String, { description: "A name, a synonym or a code." }) term: string,
    @Ctx() { charts }: Context,
  ): TermMatch {
    return new TermMatch(term, charts);
  }
}
