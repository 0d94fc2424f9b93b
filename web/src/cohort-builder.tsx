import { useState, type ReactNode } from "react";
import { CohortResult } from "./cohort-result";
import { TermInput } from "./term-input";

/** Reads the form as a definition. Blank boxes are left out. */
function definitionOf(form: HTMLFormElement, criteria: number[]): object {
  const data = new FormData(form);
  const text = (name: string): string => (data.get(name) as string).trim();
  const terms = (name: string): string[] =>
    text(name)
      .split(",")
      .map((term) => term.trim())
      .filter(Boolean);
  const number = (name: string): number | undefined => (text(name) ? Number(text(name)) : undefined);
  return {
    exposure: terms("exposure"),
    outcome: terms("outcome"),
    exposureOccurrence: text("exposureOccurrence"),
    outcomeOccurrence: text("outcomeOccurrence"),
    ...Object.fromEntries(["minDays", "maxDays", "washoutDays", "minConfidence"].map((name) => [name, number(name)])),
    criteria: criteria.map((id) => ({
      name: `${text(`kind${id}`)} ${text(`terms${id}`)}`,
      exclude: text(`kind${id}`) === "Without",
      terms: terms(`terms${id}`),
      fromDay: number(`from${id}`),
      toDay: number(`to${id}`),
    })),
  };
}

function Concepts({ name, title, example }: { name: string; title: string; example: string }): ReactNode {
  return (
    <div className="row">
      <label className="grow">
        {title} <TermInput name={name} placeholder={example} required />
      </label>
      <label>
        Which{" "}
        <select name={`${name}Occurrence`}>
          {["FIRST", "LAST", "ANY"].map((each) => (
            <option key={each} value={each}>
              {each.toLowerCase()}
            </option>
          ))}
        </select>
      </label>
    </div>
  );
}

export function CohortBuilder({ hidden }: { hidden: boolean }): ReactNode {
  const [criteria, setCriteria] = useState<number[]>([]);
  const [run, setRun] = useState<{ count: number; definition?: object }>({ count: 0 });
  return (
    <main className="cohort" hidden={hidden}>
      <form
        className="card"
        onSubmit={(event) => (
          event.preventDefault(),
          setRun({ count: run.count + 1, definition: definitionOf(event.currentTarget, criteria) })
        )}
      >
        <h2>Exposed before they fell ill</h2>
        <Concepts name="exposure" title="Exposure" example="heparin, enoxaparin" />
        <Concepts name="outcome" title="Outcome" example="thrombocytopenia" />
        <div className="row">
          <label className="grow">
            At least (days later) <input name="minDays" type="number" min="0" />
          </label>
          <label className="grow">
            At most (days later) <input name="maxDays" type="number" min="0" />
          </label>
        </div>
        <div className="row">
          <label className="grow">
            Washout (days) <input name="washoutDays" type="number" min="0" />
          </label>
          <label className="grow">
            Least confidence <input name="minConfidence" type="number" min="0" max="1" step="0.05" />
          </label>
        </div>
        {criteria.map((id) => (
          <fieldset key={id}>
            <div className="row">
              <select name={`kind${id}`} aria-label="With or without">
                <option>With</option>
                <option>Without</option>
              </select>
              <TermInput name={`terms${id}`} className="grow" aria-label="Criterion" required />
              <button
                type="button"
                aria-label="Remove criterion"
                onClick={() => setCriteria(criteria.filter((each) => each !== id))}
              >
                ×
              </button>
            </div>
            <div className="row">
              <label className="grow">
                From day <input name={`from${id}`} type="number" placeholder="-30" />
              </label>
              <label className="grow">
                To day <input name={`to${id}`} type="number" placeholder="0 is the exposure" />
              </label>
            </div>
          </fieldset>
        ))}
        <div className="row">
          <button className="primary">Find patients</button>
          <button type="button" onClick={() => setCriteria([...criteria, (criteria.at(-1) ?? 0) + 1])}>
            Add a criterion
          </button>
        </div>
      </form>
      <section className="card" aria-label="Result">
        {run.definition ? (
          <CohortResult key={run.count} definition={run.definition} />
        ) : (
          <p className="hint">
            Name an exposure and an outcome. Every patient is then included, excluded or undetermined, with the reason
            and the sentences behind it.
          </p>
        )}
      </section>
    </main>
  );
}
