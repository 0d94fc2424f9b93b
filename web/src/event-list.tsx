import { useState, type KeyboardEvent, type ReactNode } from "react";
import { describeDating } from "../../src/note/dating";
import { allPages, ask, PAGE_INFO, useLoad, type Page } from "./api";
import { inWords, OCCURRENCE, type Occurrence } from "./model";
import { When } from "./status";
import { TermInput } from "./term-input";

const SIDES = { before: "before", after: "after", during: "during", unordered: "in unknown order with" };
const ROWS_AT_ONCE = 200;

interface Question {
  side: string;
  term: string;
}

interface Match {
  concepts: string[];
  term: { known: boolean; suggestions: string[] };
}

function remark({ side, term }: Question, { concepts, term: { known, suggestions } }: Match, count: number): string {
  if (!known)
    return `“${term}” is in neither the vocabulary nor any note.${suggestions.length ? ` Did you mean ${suggestions.join(", ")}?` : ""}`;
  if (!concepts.length) return `“${term}” never happened to this patient.`;
  return `${count || "Nothing"} known to have begun ${SIDES[side as keyof typeof SIDES]} ${concepts.join(", ")}.`;
}

async function answer(id: string, question: Question): Promise<{ events: Occurrence[]; remark: string }> {
  const query = `query ($id: ID!, $term: String, $after: String) { patient(id: $id) {
    found: ${question.side}(term: $term, first: 1000, after: $after) { nodes { ${OCCURRENCE} } ${PAGE_INFO} matches { concepts term { known suggestions } } }
  } }`;
  let match: Match;
  const events = await allPages(async (after) => {
    const { found } = (
      await ask<{ patient: { found: Page<Occurrence> & { matches: Match[] } } }>(query, {
        id,
        term: question.term,
        after,
      })
    ).patient;
    [match] = found.matches;
    return found;
  });
  return { events, remark: remark(question, match!, events.length) };
}

/** The arrow keys move through the list. */
function step(event: KeyboardEvent<HTMLElement>): void {
  const row = (event.target as HTMLElement).closest("li");
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.querySelector("button")?.focus();
}

interface Props {
  patientId: string;
  all: Occurrence[];
  selected?: Occurrence;
  other?: Occurrence;
  onSelect: (event: Occurrence) => void;
  onCompare: (event: Occurrence) => void;
}

export function EventList({ patientId, all, selected, other, onSelect, onCompare }: Props): ReactNode {
  const [question, setQuestion] = useState<Question>();
  const [rows, setRows] = useState(ROWS_AT_ONCE);
  const found = useLoad(
    async () =>
      question?.term
        ? answer(patientId, question)
        : { events: all, remark: all.length ? "" : "No events were found in these notes." },
    [all, question],
  );
  const submit = (form: HTMLFormElement): void => {
    const { side, term } = Object.fromEntries(new FormData(form)) as unknown as Question;
    setQuestion({ side, term: term.trim() });
  };
  return (
    <section className="card events" aria-label="Events">
      <form
        className="row"
        onSubmit={(event) => (event.preventDefault(), submit(event.currentTarget))}
        onReset={() => setQuestion(undefined)}
      >
        <span>What happened</span>
        <select name="side" aria-label="Before or after">
          {Object.entries(SIDES).map(([side, words]) => (
            <option key={side} value={side}>
              {words}
            </option>
          ))}
        </select>
        <TermInput name="term" className="grow" placeholder="heparin" aria-label="Term" />
        <button className="primary">Ask</button>
        {question && <button type="reset">Clear</button>}
      </form>
      <When loaded={found}>
        {({ events, remark }) => (
          <>
            {remark && (
              <p className="hint" role="status">
                {remark}
              </p>
            )}
            <ol onKeyDown={step}>
              {events.slice(0, rows).map((event) => (
                <li key={event.id} className={event.id === selected?.id || event.id === other?.id ? "selected" : ""}>
                  <button className="event" aria-pressed={event.id === selected?.id} onClick={() => onSelect(event)}>
                    <span className={`when ${event.onset.value ? "" : "hint"}`}>
                      {describeDating(event.onset) || "undated"}
                    </span>
                    <span className={`dot ${event.type}`} title={inWords(event.type)} />
                    {event.name}
                    <span className="hint">
                      {event.status !== "HAPPENED"
                        ? inWords(event.status)
                        : event.end?.value && `until ${describeDating(event.end)}`}
                    </span>
                  </button>
                  {selected && event.id !== selected.id && (
                    <button
                      className="compare"
                      aria-label={`Compare ${selected.name} with ${event.name}`}
                      onClick={() => onCompare(event)}
                    >
                      Compare
                    </button>
                  )}
                </li>
              ))}
              {events.length > rows && (
                <li>
                  <button onClick={() => setRows(rows + ROWS_AT_ONCE)}>Show more of {events.length}</button>
                </li>
              )}
            </ol>
          </>
        )}
      </When>
    </section>
  );
}
