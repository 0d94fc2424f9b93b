import { useState, type ReactNode } from "react";
import { ask, PAGE_INFO, useLoad, type Page } from "./api";
import { PatientChart } from "./patient-chart";
import { patientLink } from "./route";
import { When } from "./status";

const LIST = `query ($search: String) { patients(search: $search, first: 200) { nodes { id } ${PAGE_INFO} } }`;

export function Patients({ chosen }: { chosen: string | null }): ReactNode {
  const [search, setSearch] = useState("");
  const list = useLoad(
    async () => (await ask<{ patients: Page<{ id: string }> }>(LIST, { search })).patients,
    [search],
  );
  const id = chosen ?? list.data?.nodes[0]?.id;
  return (
    <div className="patients">
      <nav aria-label="Patients">
        <input
          type="search"
          placeholder="Find a patient"
          aria-label="Find a patient"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <When loaded={list}>
          {({ nodes, pageInfo }) => (
            <>
              {nodes.map((patient) => (
                <a
                  key={patient.id}
                  href={patientLink(patient.id)}
                  title={patient.id}
                  aria-current={patient.id === id ? "page" : undefined}
                >
                  {patient.id}
                </a>
              ))}
              {!nodes.length && search && <p className="hint">No id contains that.</p>}
              {pageInfo.hasNextPage && <p className="hint">Type to find the others.</p>}
            </>
          )}
        </When>
      </nav>
      {id ? (
        <PatientChart key={id} id={id} />
      ) : (
        list.data &&
        !search && (
          <main className="card narrow">
            <h2>No patients yet</h2>
            <p>
              <a href="#tab=add">Add a note</a>, or run <code>chartline ingest</code>.
            </p>
          </main>
        )
      )}
    </div>
  );
}
