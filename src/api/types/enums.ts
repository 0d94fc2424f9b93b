import { INGEST_STATUSES } from "../../ingest/intake";
import { LINK_VERDICTS } from "../../ingest/review";
import * as note from "../../note/note";
import { STATUSES } from "../../query/filter";
import { RULES } from "../../reason/claim";
import { SELECTIONS } from "../../reason/cohort/definition";
import { REASONS, VERDICTS } from "../../reason/cohort/rule";
import { enumOf } from "../fields";

export const EventType = enumOf("EventType", "The six kinds of event of i2b2 2012.", note.EVENT_TYPES);
export const MentionType = enumOf("MentionType", "The kind of an event or of a time.", [
  ...note.EVENT_TYPES,
  ...note.TIME_TYPES,
]);
export const MentionKind = enumOf("MentionKind", "What a mention names.", ["EVENT", "TIME"]);
export const Polarity = enumOf("Polarity", "Whether an event is affirmed or denied.", note.POLARITIES);
export const Modality = enumOf(
  "Modality",
  "Whether an event is a fact, suspected, hypothetical or planned.",
  note.MODALITIES,
);
export const Experiencer = enumOf("Experiencer", "Whom an event happened to.", note.EXPERIENCERS);
export const SectionTime = enumOf("SectionTime", "The end of a stay that a time marks.", note.SECTION_TIMES);
export const Relation = enumOf("Relation", "A TLINK's label. The last four come only from TimeML corpora.", [
  ...note.RELATIONS,
  ...note.TIMEML_RELATIONS,
]);
export const Status = enumOf("Status", "What the chart says of an occurrence.", STATUSES);
export const Selection = enumOf("Selection", "Which of a patient's occurrences a cohort uses.", SELECTIONS);
export const Verdict = enumOf("Verdict", "Whether a patient is in a cohort.", VERDICTS);
export const Reason = enumOf("Reason", "Why a patient has their verdict.", Object.keys(REASONS));
export const IngestStatus = enumOf("IngestStatus", "What became of a note.", INGEST_STATUSES);
export const LinkVerdict = enumOf("LinkVerdict", "What a reviewer says of a link.", LINK_VERDICTS);

export const Phase = enumOf(
  "Phase",
  "When an event began, against the encounter that its note describes.",
  note.PHASES,
  {
    HISTORY: "Before the present illness.",
    RECENT: "In the present illness, before the admission or visit.",
    STAY: "During the stay.",
    NOW: "At this visit, or on the day of writing.",
    PRESENT: "One of those three, but it is not clear which.",
  },
);

export const Detail = enumOf("Detail", "What a TLINK's label leaves out.", note.DETAILS, {
  BEGUN_BY: "The event began at the time.",
  ENDED_BY: "The event ended at the time.",
  ONGOING: "The event was already going on.",
  SAME_EVENT: "The two mentions name one event.",
  SAME_PERIOD: "The two are told as part of one period. This takes no part in answers.",
});

export const LinkSource = enumOf("LinkSource", "Where a link came from.", note.LINK_SOURCES);

export const Rejection = enumOf("Rejection", "Why a link is not among a note's accepted links.", note.REJECTIONS, {
  OVERLAP_CHAIN:
    "It clashes only if OVERLAP is transitive, as with two ordered events on one day. It still counts in answers.",
});

export const Order = enumOf("Order", "One onset against another.", ["BEFORE", "AFTER", "OVERLAP", "UNKNOWN"], {
  OVERLAP: "One occurrence, or two that a note says came together.",
  UNKNOWN: "The chart does not settle it, or one of the two never happened.",
});

export const Rule = enumOf("Rule", "The kind of a step in the reasoning.", RULES, {
  WRITTEN_DATE: "A date written in the note.",
  COUNTED_DATE: "A time counted from an event, another time, the stay or the note.",
  SAME_OCCURRENCE: "Two mentions of one thing.",
  PHASE: "Told as history, as the present illness, or as part of the stay or visit.",
  NOTE_DATE: "It had begun by the day of the note.",
  STAY: "Placed against admission or discharge.",
});
