import { useState, type ReactNode } from "react";
import { ask } from "./api";
import { inWords, percent, type Evidence, type Step } from "./model";
import { bySentence, Quote } from "./quote";
import { Problem } from "./status";

const CORRECT = `mutation ($noteId: ID!, $from: ID!, $to: ID!, $verdict: LinkVerdict!, $relation: Relation, $detail: Detail) {
  correctLink(noteId: $noteId, from: $from, to: $to, verdict: $verdict, relation: $relation, detail: $detail) { id }
}`;

const BETWEEN_EVENTS = { BEFORE: "before", AFTER: "after", OVERLAP: "at" };
const TO_A_TIME = { BEGUN_BY: "began", ENDED_BY: "ended", ONGOING: "ongoing at", ...BETWEEN_EVENTS };
const WORDS: Record<string, string> = { ...TO_A_TIME, SAME_EVENT: "is" };

const UNLINKED: Record<string, string> = {
  NOTE_DATE: "had begun by the day of its note",
  PHASE: "is placed by the part of the story that tells it",
  SAME_OCCURRENCE: "is mentioned again",
  STAY: "dates the stay",
  COUNTED_DATE: "is dated by counting",
};

export interface Reviewing {
  onShow: (evidence: Evidence) => void;
  onCorrected: () => void;
}

/** The steps behind an answer. Each that rests on a link can be confirmed, rejected or relabelled. */
export function Chain({ steps, onShow, onCorrected }: Reviewing & { steps: Step[] }): ReactNode {
  const [error, setError] = useState("");
  const correct = ({ link }: Step, verdict: string, label?: string): void => {
    const change = label && (label in BETWEEN_EVENTS ? { relation: label } : { detail: label });
    ask(CORRECT, { noteId: link!.noteId, from: link!.from, to: link!.to, verdict, ...change }).then(
      onCorrected,
      (failure: Error) => setError(failure.message),
    );
  };
  return (
    <ol className="chain">
      <Problem>{error}</Problem>
      {steps.map((step, index) => {
        const { rule, confidence, evidence, link } = step;
        const label = link?.detail ?? link?.relation ?? "";
        return (
          <li key={index}>
            <div className="row">
              <span className="grow">
                <b>
                  {link
                    ? `${evidence[0].mention.text} ${WORDS[label] ?? inWords(label)} ${evidence[1]?.mention.text ?? ""}`
                    : `${evidence[0].mention.text} ${UNLINKED[rule] ?? inWords(rule)}`}
                </b>{" "}
                <span className="hint">{percent(confidence)}</span>
              </span>
              {link && (
                <>
                  <button onClick={() => correct(step, "CONFIRM")}>Confirm</button>
                  <button onClick={() => correct(step, "REJECT")}>Reject</button>
                  <select
                    aria-label="Relabel"
                    value=""
                    onChange={(event) => correct(step, "RELABEL", event.target.value)}
                  >
                    <option value="">Relabel…</option>
                    {Object.entries(/DATE|STAY|LENGTH/.test(rule) ? TO_A_TIME : BETWEEN_EVENTS).map(
                      ([value, words]) => (
                        <option key={value} value={value}>
                          {words}
                        </option>
                      ),
                    )}
                  </select>
                </>
              )}
            </div>
            {bySentence(evidence).map((sentence, place) => (
              <button key={place} className="sentence" onClick={() => onShow(sentence[0])}>
                <Quote evidence={sentence} />
              </button>
            ))}
          </li>
        );
      })}
    </ol>
  );
}
