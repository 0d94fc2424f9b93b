import { DomUtils } from "htmlparser2";
import { dayRange } from "../../note/calendar";
import { TIMEML_RELATIONS, type Label, type Link, type Mention, type Note } from "../../note/note";
import { parseXml } from "./i2b2";

type Node = ReturnType<typeof parseXml>["children"][number];

/** TimeML's rarer labels, folded into the six of TimeBank-Dense. */
const LABELS: Record<string, Label> = {
  BEFORE: "BEFORE",
  IBEFORE: "BEFORE",
  AFTER: "AFTER",
  IAFTER: "AFTER",
  IDENTITY: "SIMULTANEOUS",
  DURING: "SIMULTANEOUS",
  DURING_INV: "SIMULTANEOUS",
  BEGINS: "IS_INCLUDED",
  ENDS: "IS_INCLUDED",
  BEGUN_BY: "INCLUDES",
  ENDED_BY: "INCLUDES",
  ...Object.fromEntries(TIMEML_RELATIONS.map((label) => [label, label])),
};

/** The text is the whole document's, so that its creation time is a mention that links can name. */
export function parseTimeMl(xml: string): Pick<Note, "text" | "date" | "mentions" | "links"> {
  const document = parseXml(xml);
  const mentions: Mention[] = [];
  let [text, date]: [string, string | undefined] = ["", undefined];
  const walk = (node: Node): void => {
    const start = text.length;
    if (DomUtils.isText(node)) text += node.data;
    if (DomUtils.hasChildren(node)) node.children.forEach(walk);
    if (!DomUtils.isTag(node) || text.length === start) return;
    const { eid, tid, type, value, functionInDocument, class: kind } = node.attribs;
    if (node.name === "EVENT")
      mentions.push({
        id: eid,
        kind: "EVENT",
        type: kind === "REPORTING" ? "EVIDENTIAL" : "OCCURRENCE",
        start,
        end: text.length,
      });
    if (node.name === "TIMEX3")
      mentions.push({
        id: tid,
        kind: "TIME",
        type: type === "SET" ? "FREQUENCY" : type,
        value,
        start,
        end: text.length,
      } as Mention);
    if (functionInDocument === "CREATION_TIME" && dayRange(value)) date = value;
  };
  document.children.forEach(walk);

  const tags = (name: string): Record<string, string>[] =>
    DomUtils.getElementsByTagName(name, document).map(({ attribs }) => attribs);
  const known = new Set(mentions.map(({ id }) => id));
  const events = new Map(tags("MAKEINSTANCE").map(({ eiid, eventID }) => [eiid, eventID]));
  const links = tags("TLINK").flatMap((tag): Link[] => {
    const [from, to] = [tag.eventInstanceID ?? tag.timeID, tag.relatedToEventInstance ?? tag.relatedToTime].map(
      (id) => events.get(id) ?? id,
    );
    return known.has(from) && known.has(to) && from !== to
      ? [{ from, to, relation: LABELS[tag.relType] ?? "VAGUE" }]
      : [];
  });
  return { text: text.trimEnd(), date, mentions, links };
}
