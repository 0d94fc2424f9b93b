import { useEffect, useRef, useState, type ReactNode } from "react";
import { ask, useLoad } from "./api";
import { Chain, type Reviewing } from "./chain";
import { EVIDENCE, STEP, type Evidence, type Occurrence, type Step } from "./model";
import { Problem, When } from "./status";

const DETAILS = `query ($patientId: ID!, $id: ID!) { patient(id: $patientId) { occurrence(id: $id) { evidence { ${EVIDENCE} } chain { ${STEP} } } } }`;
const NOTE = "query ($id: ID!) { note(id: $id) { id type text mentions { id start end } } }";
const CORRECT = `mutation ($noteId: ID!, $mentionId: ID!, $polarity: Polarity, $modality: Modality, $experiencer: Experiencer) {
  correctAssertion(noteId: $noteId, mentionId: $mentionId, polarity: $polarity, modality: $modality, experiencer: $experiencer) { id }
}`;

const HAPPENED = { polarity: "POSITIVE", modality: "FACTUAL", experiencer: "PATIENT" };
const ASSERTIONS: Record<string, object> = {
  happened: {},
  denied: { polarity: "NEGATIVE" },
  suspected: { modality: "POSSIBLE" },
  hypothetical: { modality: "CONDITIONAL" },
  planned: { modality: "PROPOSED" },
  "someone else’s": { experiencer: "OTHER" },
};

interface Note {
  id: string;
  type: string | null;
  text: string;
  mentions: { id: string; start: number; end: number }[];
}

function NoteText({ evidence, onCorrected }: { evidence: Evidence; onCorrected: () => void }): ReactNode {
  const { noteId, noteDate, start, end, mention } = evidence;
  const note = useLoad(async () => (await ask<{ note: Note }>(NOTE, { id: noteId })).note, [noteId]);
  const [mark, [error, setError]] = [useRef<HTMLElement>(null), useState("")];
  useEffect(() => void mark.current?.scrollIntoView({ block: "nearest" }), [note.data, mention.start]);
  const correct = ({ mentions }: Note, as: string): void => {
    const mentionId = mentions.find((each) => each.start === mention.start && each.end === mention.end)?.id;
    ask(CORRECT, { noteId, mentionId, ...HAPPENED, ...ASSERTIONS[as] }).then(onCorrected, (failure: Error) =>
      setError(failure.message),
    );
  };
  return (
    <When loaded={note}>
      {(loaded) => (
        <>
          <div className="row">
            <span className="hint grow">{[loaded.type, noteDate, noteId].filter(Boolean).join(" · ")}</span>
            <select
              aria-label="Correct this mention"
              value=""
              onChange={(event) => correct(loaded, event.target.value)}
            >
              <option value="">Mark as…</option>
              {Object.keys(ASSERTIONS).map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </div>
          <Problem>{error}</Problem>
          <p className="note">
            {loaded.text.slice(0, start)}
            <span className="cited">
              {loaded.text.slice(start, mention.start)}
              <mark ref={mark}>{mention.text}</mark>
              {loaded.text.slice(mention.end, end)}
            </span>
            {loaded.text.slice(end)}
          </p>
        </>
      )}
    </When>
  );
}

export function NotePane({
  patientId,
  event,
  shown,
  revision,
  ...reviewing
}: Reviewing & { patientId: string; event: Occurrence; shown?: Evidence; revision: number }): ReactNode {
  type Details = { evidence: Evidence[]; chain: Step[] } | null;
  const details = useLoad(
    async () =>
      (await ask<{ patient: { occurrence: Details } }>(DETAILS, { patientId, id: event.id })).patient.occurrence,
    [revision],
  );
  return (
    <When loaded={details}>
      {(found) => {
        if (!found) return <p className="hint">The correction has merged this event into another.</p>;
        const { evidence, chain } = found;
        const current = shown ?? evidence[0];
        const place = evidence.findIndex(
          ({ noteId, mention }) => noteId === current.noteId && mention.start === current.mention.start,
        );
        return (
          <>
            <div className="row">
              <h3 className="grow">{event.name}</h3>
              {place >= 0 && (
                <span className="hint">
                  Mention {place + 1} of {evidence.length}
                </span>
              )}
              <button
                aria-label="Previous mention"
                disabled={place < 1}
                onClick={() => reviewing.onShow(evidence[place - 1])}
              >
                ‹
              </button>
              <button
                aria-label="Next mention"
                disabled={place === evidence.length - 1}
                onClick={() => reviewing.onShow(evidence[place + 1])}
              >
                ›
              </button>
            </div>
            <NoteText key={current.noteId} evidence={current} onCorrected={reviewing.onCorrected} />
            {chain.length > 0 && (
              <details>
                <summary>How it was dated</summary>
                <Chain steps={chain} {...reviewing} />
              </details>
            )}
          </>
        );
      }}
    </When>
  );
}
