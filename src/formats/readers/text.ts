import { dayRange } from "../../note/calendar";
import type { Note } from "../../note/note";
import { markupBlocks, parseMarkup } from "../markup";
import type { Reader, ReadOptions } from "../reader";
import type { Source } from "../source";

/** Undoes the escapes that `chartline export` puts in file names. */
const unescaped = (name: string): string =>
  name.replace(/%([0-7][\dA-F])/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

/**
 * Who and when a file of one note is about. Outside a patient's folder it is a patient of its own, since joining
 * strangers' notes into one chart would be worse than leaving one patient's apart.
 */
export function identify(
  { options: { name, patientFolder } }: Source,
  { patient, date }: ReadOptions,
): Omit<Note, "text"> {
  const named = /(?<!\d)((?:19|2[01])\d\d)[-_.](\d\d)[-_.](\d\d)(?!\d)/.exec(name)?.slice(1).join("-");
  const id = unescaped(patient ? `${patient}/${name.split("/").at(-1)}` : name);
  return { id, patientId: patient ?? unescaped(patientFolder ?? name), date: date ?? (dayRange(named) && named) };
}

export const readText: Reader = async function* (source, { options }) {
  const text = await source.whole();
  yield { read: () => ({ ...identify(source, options), text }) };
};

export const readMarkup: Reader = async function* (source) {
  for (const block of markupBlocks(await source.whole()))
    yield { place: `note ${block.split(/\s/, 1)[0]}`, read: () => parseMarkup(block) };
};
