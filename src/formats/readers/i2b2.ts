import { DomUtils, parseDocument } from "htmlparser2";
import { badInput } from "../../note/errors";
import type { Link, Mention, Modality, Note, SectionTime } from "../../note/note";
import { linkOfType } from "../tlink-types";

const MODALITIES: Record<string, Modality> = { ACTUAL: "FACTUAL", HEDGED: "POSSIBLE", HYPOTHETICAL: "CONDITIONAL" };

/** Lenient, since real files have bare ampersands. Line ends are folded first, as XML requires. */
export const parseXml = (xml: string): ReturnType<typeof parseDocument> =>
  parseDocument(xml.replace(/\r\n?/g, "\n"), { xmlMode: true });

export function parseI2b2(xml: string): Pick<Note, "text" | "mentions" | "links"> {
  const document = parseXml(xml);
  const tags = (name: string): Record<string, string | undefined>[] =>
    DomUtils.getElementsByTagName(name, document).map(({ attribs }) => attribs);
  const [body] = DomUtils.getElementsByTagName("TEXT", document);
  if (!body) throw badInput("it is neither i2b2 XML nor TimeML: it has no TEXT element");
  if (!/<\/[\w:]+>\s*$/.test(xml) || !xml.includes("</TEXT>")) throw badInput("the XML is cut short");
  const span = ({ id, start, end }: Record<string, string | undefined>): object => ({
    id,
    start: Number(start),
    end: Number(end),
  });

  const events = tags("EVENT").map((tag) => {
    const [polarity, modality] = [tag.polarity, tag.modality].map((value) => value?.toUpperCase());
    const assertion = {
      polarity: polarity && (polarity.startsWith("NEG") ? "NEGATIVE" : "POSITIVE"),
      modality: MODALITIES[modality ?? ""] ?? modality,
    };
    return {
      ...span(tag),
      kind: "EVENT",
      type: tag.type?.toUpperCase(),
      ...assertion,
      experiencer: tag.experiencer,
    } as Mention;
  });
  const times = tags("TIMEX3").map(
    (tag) => ({ ...span(tag), kind: "TIME", type: tag.type?.toUpperCase(), value: tag.val || undefined }) as Mention,
  );
  // A link may name a section time by its own id, or by the word Admission or Discharge.
  const ids = new Map([...events, ...times].map(({ id }) => [id.toUpperCase(), id]));
  for (const tag of tags("SECTIME")) {
    const section = tag.type?.toUpperCase() as SectionTime;
    const time =
      times.find(({ start, end }) => start < Number(tag.end) && end > Number(tag.start)) ??
      times[times.push({ ...span(tag), kind: "TIME", type: "DATE", value: tag.dvalue } as Mention) - 1];
    Object.assign(time, { section });
    for (const name of [tag.id ?? "", section]) ids.set(name.toUpperCase(), time.id);
  }
  const links = tags("TLINK").flatMap(({ fromID = "", toID = "", type = "", detail }): Link[] => {
    const [from, to] = [fromID, toID].map((id) => ids.get(id.toUpperCase()));
    if (type && !linkOfType(type)) throw badInput(`a TLINK has the unknown type "${type}"`);
    return from && to && from !== to ? [{ from, to, ...linkOfType(detail ?? type) }] : [];
  });
  const mentions = [...events, ...times];
  return {
    text: DomUtils.textContent(body),
    mentions: mentions.length ? mentions : undefined,
    links: links.length ? links : undefined,
  };
}
