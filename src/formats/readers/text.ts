import { hash } from "node:crypto";
import { dayRange } from "../../note/calendar";
import { badInput } from "../../note/errors";
import type { Note } from "../../note/note";
import { markupBlocks, parseMarkup } from "../markup";
import type { Reader, Run } from "../reader";
import { STANDARD_INPUT, type Source } from "../source";

/** Undoes the escapes that `chartline export` puts in file names. */
const unescaped = (name: string): string =>
  name.replace(/%([0-7][\dA-F])/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

/**
 * Who and when a file of one note is about. Outside a patient's folder it is a patient of its own, since joining
 * strangers' notes into one chart would be worse than leaving one patient's apart.
 */
export function identify(
  { path, options: { name, patientFolder } }: Source,
  { options: { patient, date }, notices }: Run,
  content: string,
): Omit<Note, "text"> {
  if (!patient && name.split("/").length > 2)
    throw badInput(
      "it is more than one folder deep, so its patient is unclear; name the folder that holds the patients' folders, or use --patient",
    );
  if (!patient && !patientFolder)
    notices.add(
      "A file outside a patient's folder is a patient of its own. To join files, name the folder above theirs, or use --patient.",
    );
  const named = /(?<!\d)((?:19|2[01])\d\d)[-_.](\d\d)[-_.](\d\d)(?!\d)/.exec(name)?.slice(1).join("-");
  const own = path === STANDARD_INPUT ? `${name}-${hash("sha256", content).slice(0, 12)}` : name;
  const id = unescaped(patient && !own.startsWith(`${patient}/`) ? `${patient}/${own}` : own);
  return { id, patientId: patient ?? unescaped(patientFolder ?? own), date: date ?? (dayRange(named) && named) };
}

export const readText: Reader = async function* (source, run) {
  const text = await source.whole();
  yield { read: () => ({ ...identify(source, run, text), text }) };
};

export const readMarkup: Reader = async function* (source) {
  for (const block of markupBlocks(await source.whole()))
    yield { place: `note ${block.split(/\s/, 1)[0]}`, read: () => parseMarkup(block) };
};
