import { Float, ID, InputType, Int } from "type-graphql";
import { Always, Maybe } from "../fields";
import { Selection } from "./enums";

@InputType({ description: "A named list of terms. Its name can then stand wherever a term can." })
class ConceptSetInput {
  @Always(() => String, "Its name.") name!: string;
  @Always(() => [String], "Any of these, with all that is narrower.") terms!: string[];
  @Maybe(() => [String], "But none of these.") except?: string[];
}

@InputType({ description: "Further events that must, or must not, begin in a window around the index exposure." })
class CriterionInput {
  @Always(() => String, "Its row in the attrition table.") name!: string;
  @Always(() => [String], "Any of these.") terms!: string[];
  @Maybe(() => Boolean, "Whether meeting it excludes the patient.") exclude?: boolean;
  @Maybe(() => Int, "The window's first day, counted from the index; negative is before it. Open by default.")
  fromDay?: number;
  @Maybe(() => Int, "Its last day. Open by default.") toDay?: number;
  @Maybe(() => Int, "How many occurrences meet it; 1 by default.") minCount?: number;
}

@InputType({ description: "A time during which a patient's events would have been recorded." })
class ObservationPeriodInput {
  @Always(() => ID, "The patient.") patientId!: string;
  @Always(() => String, "Its first day.") start!: string;
  @Always(() => String, "Its last day.") end!: string;
}

@InputType({
  description: "Who was exposed before they fell ill. As JSON, it is also the file that `chartline cohort` reads.",
})
export class CohortInput {
  @Maybe(() => String, "For the stamp.") name?: string;
  @Always(() => [String], "Any of these terms or concept sets.") exposure!: string[];
  @Always(() => [String], "Any of these terms or concept sets.") outcome!: string[];
  @Maybe(() => [ConceptSetInput], "Named lists of terms.") conceptSets?: ConceptSetInput[];
  @Maybe(() => Selection, "Which exposure is the index event; FIRST by default.") exposureOccurrence?: string;
  @Maybe(() => Selection, "Which outcome counts; FIRST by default, so that an earlier one excludes.")
  outcomeOccurrence?: string;
  @Maybe(() => Int, "The fewest occurrences of the exposure.") minExposures?: number;
  @Maybe(() => Int, "The fewest occurrences of the outcome.") minOutcomes?: number;
  @Maybe(() => Int, "The fewest calendar days from exposure to outcome, inclusive.") minDays?: number;
  @Maybe(() => Int, "The most, inclusive.") maxDays?: number;
  @Maybe(() => Int, "The fewest hours from exposure to outcome, inclusive.") minHours?: number;
  @Maybe(() => Int, "The most, inclusive.") maxHours?: number;
  @Maybe(() => [CriterionInput], "Further requirements and exclusions.") criteria?: CriterionInput[];
  @Maybe(() => Int, "Days of observation that must precede the index exposure.") washoutDays?: number;
  @Maybe(() => [ObservationPeriodInput], "For a patient with none, the span of their notes is used.")
  observationPeriods?: ObservationPeriodInput[];
  @Maybe(() => Float, "A verdict that rests on a less sure step becomes UNDETERMINED.") minConfidence?: number;
  @Maybe(() => [ID], "Only these patients.") patientIds?: string[];
}
