import { useState, type ReactNode } from "react";
import { allPages, ask, PAGE_INFO, useLoad, type Page } from "./api";
import { Comparison } from "./comparison";
import { EventList } from "./event-list";
import { counted, OCCURRENCE, type Evidence, type Occurrence } from "./model";
import { NotePane } from "./note-pane";
import { When } from "./status";
import { Timeline } from "./timeline";

const TIMELINE = `query ($id: ID!, $after: String, $filter: OccurrenceFilter) {
  patient(id: $id) { timeline(first: 1000, after: $after, filter: $filter) { nodes { ${OCCURRENCE} } ${PAGE_INFO} } }
}`;
const EVERYTHING = { statuses: ["HAPPENED", "NEGATED", "POSSIBLE", "CONDITIONAL", "PROPOSED", "SOMEONE_ELSE"] };

export function PatientChart({ id }: { id: string }): ReactNode {
  const [selected, setSelected] = useState<Occurrence>();
  const [other, setOther] = useState<Occurrence>();
  const [shown, setShown] = useState<Evidence>();
  const [everything, setEverything] = useState(false);
  // Raised by each correction, so that every part asks again.
  const [revision, setRevision] = useState(0);
  const events = useLoad(
    () =>
      allPages(async (after) => {
        const { patient } = await ask<{ patient: { timeline: Page<Occurrence> } | null }>(TIMELINE, {
          id,
          after,
          filter: everything ? EVERYTHING : null,
        });
        if (!patient) throw new Error(`There is no patient "${id}".`);
        return patient.timeline;
      }),
    [id, everything, revision],
  );
  const select = (event: Occurrence): void => (setSelected(event), setOther(undefined), setShown(undefined));
  const corrected = (): void => setRevision((count) => count + 1);
  return (
    <main className="chart">
      <When loaded={events}>
        {(all) => (
          <>
            <Timeline events={all} selected={selected} onSelect={select}>
              <h2>{id}</h2>
              <span className="hint">{counted(all.length, "event")}</span>
              <label className="inline">
                <input type="checkbox" checked={everything} onChange={() => setEverything(!everything)} /> Show denied,
                planned and others’
              </label>
            </Timeline>
            <EventList
              patientId={id}
              all={all}
              selected={selected}
              other={other}
              onSelect={select}
              onCompare={setOther}
            />
            <section className="card side" aria-label="Evidence">
              {selected && other && (
                <Comparison
                  patientId={id}
                  a={selected}
                  b={other}
                  revision={revision}
                  onShow={setShown}
                  onCorrected={corrected}
                />
              )}
              {selected ? (
                <NotePane
                  key={selected.id}
                  patientId={id}
                  event={selected}
                  shown={shown}
                  revision={revision}
                  onShow={setShown}
                  onCorrected={corrected}
                />
              ) : (
                <p className="hint">
                  Select an event to see its words in the note. Then press Compare on another to see how the two are
                  ordered.
                </p>
              )}
            </section>
          </>
        )}
      </When>
    </main>
  );
}
