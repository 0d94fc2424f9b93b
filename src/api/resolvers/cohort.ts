import { Arg, Args, Ctx, FieldResolver, Query, Resolver, Root } from "type-graphql";
import { Cohort as Judged, type Member, type MemberDetails } from "../../query/cohort";
import type { Context } from "../context";
import { Cohort, MemberConnection } from "../types/cohort";
import { CohortInput } from "../types/cohort-input";
import { Verdict } from "../types/enums";
import { PageArgs } from "../types/paging";

/** A chart is loaded only if one of its details is asked for. */
function memberFields({ patientId, verdict, reason, step, details }: Member): object {
  const lazily = (name: keyof MemberDetails) => async (): Promise<unknown> => (await details())[name];
  return {
    patientId,
    verdict,
    reason,
    step,
    indexDate: lazily("indexDate"),
    confidence: lazily("confidence"),
    exposure: lazily("exposure"),
    outcome: lazily("outcome"),
    evidence: lazily("evidence"),
  };
}

@Resolver(() => Cohort)
export class CohortResolver {
  @Query(() => Cohort, {
    description: "Who was exposed before they fell ill. A term that matches nothing is an error, with suggestions.",
  })
  async cohort(
    @Arg("input", () => CohortInput, { description: "The definition." }) input: CohortInput,
    @Ctx() { charts, audit }: Context,
  ): Promise<Judged> {
    // Even a count tells of the patients whom it names.
    audit("cohort", input.patientIds ?? []);
    return Judged.run(input, charts);
  }

  @FieldResolver(() => MemberConnection, { description: "The patients with one verdict." })
  async members(
    @Root() cohort: Judged,
    @Arg("verdict", () => Verdict, { nullable: true, defaultValue: "INCLUDED", description: "Which." })
    verdict: Member["verdict"] | null,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() { audit }: Context,
  ): Promise<object> {
    const page = await cohort.members(verdict ?? "INCLUDED", args);
    const nodes = (): object[] => {
      audit(
        "cohort",
        page.nodes.map(({ patientId }) => patientId),
      );
      return page.nodes.map(memberFields);
    };
    return { ...page, nodes };
  }
}
