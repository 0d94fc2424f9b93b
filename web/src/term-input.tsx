import { useId, useState, type InputHTMLAttributes, type ReactNode } from "react";
import { ask, useLoad } from "./api";
import { counted } from "./model";

const CONCEPTS = "query ($search: String) { concepts(search: $search, first: 12) { nodes { key patients } } }";

/** A text box that suggests the concepts in the stored notes. Several terms may be given, with commas between. */
export function TermInput(props: InputHTMLAttributes<HTMLInputElement>): ReactNode {
  const [listId, [typed, setTyped]] = [useId(), useState("")];
  const [, earlier, search] = /^(.*, *|)(.*)$/s.exec(typed)!;
  const { data = [] } = useLoad(
    async () =>
      search.length < 2
        ? []
        : (await ask<{ concepts: { nodes: { key: string; patients: number }[] } }>(CONCEPTS, { search })).concepts
            .nodes,
    [search],
  );
  return (
    <>
      <input {...props} list={listId} autoComplete="off" onInput={(event) => setTyped(event.currentTarget.value)} />
      <datalist id={listId}>
        {data.map(({ key, patients }) => (
          <option
            key={key}
            value={earlier + key}
          >{`${key.startsWith(search.toLowerCase()) ? "" : `${search}: `}${counted(patients, "patient")}`}</option>
        ))}
      </datalist>
    </>
  );
}
