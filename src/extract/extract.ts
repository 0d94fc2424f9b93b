import { isTime, type Link, type Mention, type Note } from "../note/note";
import { fillAnchors } from "./anchors";
import { readDocument } from "./document";
import { findLinks, labelLinks } from "./links";
import type { Model } from "./model";
import { markPlans } from "./plans";
import { readMentions } from "./read-mentions";
import { readExpressions } from "./time/read-expressions";
import { fillTimeValues } from "./time/values";

export interface ExtractOptions {
  /** Reads 3/4 as the third of April. */
  dayFirst: boolean;
}

/** What is given is kept, and what is missing is predicted. */
export async function extract(
  note: Note,
  model: Model,
  { dayFirst }: ExtractOptions,
): Promise<{ mentions: Mention[]; links: Link[] }> {
  const document = readDocument(note.text, model.tokenizer);
  if (!document.words.length) return { mentions: note.mentions ?? [], links: [] };
  const reading = await readMentions(document, note.mentions, model);
  const mentions = reading.placed.map(({ mention }) => mention);
  const links = note.links ? await labelLinks(reading, note.links, model) : await findLinks(reading, model);
  const expressions = readExpressions(note.text, mentions.filter(isTime), dayFirst);
  await fillAnchors(reading, expressions, links, model);
  fillTimeValues({ ...note, mentions, links }, expressions);
  if (!note.mentions) markPlans({ ...note, mentions, links });
  return { mentions, links };
}
