import { useRef, useState, type ReactNode } from "react";
import { ask } from "./api";
import { counted } from "./model";
import { patientLink } from "./route";
import { Problem } from "./status";

const JOB = "id total stored unchanged done patientIds refused { noteId message }";
const SUBMIT_NOTES = `mutation ($notes: [NoteInput!]!) { job: submitNotes(notes: $notes) { ${JOB} } }`;
const SUBMIT_FILE = `mutation ($name: String!, $base64: String!, $patientId: ID, $date: String) {
  job: submitFile(name: $name, base64: $base64, patientId: $patientId, date: $date) { ${JOB} }
}`;
const PROGRESS = `query ($id: ID!) { job(id: $id) { ${JOB} } }`;
const POLL_MS = 200;
const LARGEST_FILE = 11 * 1_048_576;

interface Job {
  id: string;
  total: number;
  stored: number;
  unchanged: number;
  done: boolean;
  patientIds: string[];
  refused: { noteId: string; message: string }[];
}

const base64Of = (file: File): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve((reader.result as string).replace(/^.*,/, ""));
    reader.onerror = (): void => reject(new Error("The file cannot be read."));
    reader.readAsDataURL(file);
  });

export function AddNotes(): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const [{ job, busy, error }, setState] = useState<{ job?: Job; busy?: boolean; error?: string }>({});

  async function send(file?: File): Promise<void> {
    const [patientId, date, text] = ["patientId", "date", "text"].map(
      (name) => (new FormData(form.current!).get(name) as string) || null,
    );
    if (file && file.size > LARGEST_FILE)
      throw new Error("This file is too large to upload. Load it with chartline ingest.");
    setState({ busy: true });
    const note = { id: `pasted-${crypto.getRandomValues(new Uint32Array(2)).join("")}`, patientId, date, text };
    let { job } = await (file
      ? ask<{ job: Job | null }>(SUBMIT_FILE, { name: file.name, base64: await base64Of(file), patientId, date })
      : ask<{ job: Job | null }>(SUBMIT_NOTES, { notes: [note] }));
    while (job && !job.done) {
      setState({ job, busy: true });
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      ({ job } = await ask<{ job: Job | null }>(PROGRESS, { id: job.id }));
    }
    if (!job) throw new Error("The server restarted. Send it again; what was stored is kept.");
    setState({ job });
    if (job.patientIds.length === 1 && !job.refused.length) location.hash = patientLink(job.patientIds[0]);
  }

  const start = (file?: File): void => void send(file).catch((failure: Error) => setState({ error: failure.message }));
  return (
    <main
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) =>
        event.dataTransfer.files.length && (event.preventDefault(), start(event.dataTransfer.files[0]))
      }
    >
      <form className="card narrow" ref={form} onSubmit={(event) => (event.preventDefault(), start())}>
        <h2>Add notes</h2>
        <div className="row">
          <label className="grow">
            Patient <input name="patientId" required />
          </label>
          <label>
            Written on <input name="date" type="date" />
          </label>
        </div>
        <label>
          Note{" "}
          <textarea
            name="text"
            rows={9}
            required
            placeholder="Platelets fell on 3/9, five days after heparin was started."
          />
        </label>
        <button className="primary" disabled={busy}>
          Read this note
        </button>
        <label className="drop">
          Or drop a file here: text, CSV, JSON Lines, FHIR or XML
          <input
            type="file"
            disabled={busy}
            onChange={({ target }) => target.files?.length && start(target.files[0])}
          />
        </label>
        <Problem>{error}</Problem>
        {busy && (
          <progress
            aria-label="Notes read"
            max={job?.total}
            value={job && job.stored + job.unchanged + job.refused.length}
          />
        )}
        {job && (
          <p role="status">
            {job.stored} stored, {job.unchanged} unchanged and {job.refused.length} refused, of{" "}
            {counted(job.total, "note")}.
          </p>
        )}
        {job?.refused.slice(0, 20).map(({ noteId, message }, index) => (
          <Problem key={index}>
            {noteId}: {message}
          </Problem>
        ))}
        {job?.done && (
          <p className="links">
            {job.patientIds.slice(0, 20).map((id) => (
              <a key={id} href={patientLink(id)}>
                {id}
              </a>
            ))}
          </p>
        )}
      </form>
    </main>
  );
}
