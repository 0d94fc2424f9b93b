import { Float, ID, Int } from "type-graphql";
import { Always, Maybe, Output } from "../fields";
import { Reason, Verdict } from "./enums";
import { Evidence } from "./evidence";
import { Occurrence, Term } from "./occurrence";
import { PageInfo } from "./paging";

@Output("Member", "One patient's verdict.")
class Member {
  @Always(() => ID, "The patient.") patientId!: string;
  @Always(() => Verdict, "Whether they are in.") verdict!: string;
  @Always(() => Reason, "Why.") reason!: string;
  @Maybe(() => String, "The row of the attrition table at which they left.") step?: string;
  @Maybe(() => String, "The onset of the index exposure, at the precision known.") indexDate?: string;
  @Maybe(() => Float, "Of the weakest step behind the verdict, from 0 to 1.") confidence?: number;
  @Maybe(() => Occurrence, "The index exposure.") exposure?: Occurrence;
  @Maybe(() => Occurrence, "The outcome that was compared with it.") outcome?: Occurrence;
  @Always(() => [Evidence], "The sentences behind the verdict.") evidence!: Evidence[];
}

@Output("MemberConnection", "One page of patients with one verdict, in order of id.")
export class MemberConnection {
  @Always(() => [Member], "The items of this page.") nodes!: Member[];
  @Always(() => Int, "On all pages.") totalCount!: number;
  @Always(() => PageInfo, "Where it ends.") pageInfo!: PageInfo;
}

@Output("AttritionRow", "How many patients one step removes.")
class AttritionRow {
  @Always(() => String, "What it requires.") step!: string;
  @Always(() => Int, "Who surely fail it.") excluded!: number;
  @Always(() => Int, "For whom it cannot be told.") undetermined!: number;
  @Always(() => Int, "Who are left.") remaining!: number;
}

@Output("Stamp", "What produced a result.")
class Stamp {
  @Always(() => [String], "The models that read the stored notes.") models!: string[];
  @Always(() => String, "A hash of the vocabulary.") vocabulary!: string;
  @Always(() => String, "The definition, as JSON that `chartline cohort` accepts.") definition!: string;
  @Always(() => String, "A hash of that.") definitionHash!: string;
}

@Output("Cohort", "A definition, judged against every patient.")
export class Cohort {
  @Always(() => [AttritionRow], "Step by step, from all patients to the included.") attrition!: AttritionRow[];
  @Always(() => Stamp, "What produced it.") stamp!: Stamp;
  @Always(() => [Term], "What each term was taken to mean.") terms!: Term[];
  @Always(() => [ID], "Those of `patientIds` who are not in the store.") unknownPatientIds!: string[];
}
