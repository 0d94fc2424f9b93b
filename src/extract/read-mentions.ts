import type { ReadText } from "../encoder/encoder";
import { Matrix } from "../encoder/matrix";
import type { MentionOutputs } from "../encoder/network";
import { byId, happened, inTextOrder, type EventMention, type Mention } from "../note/note";
import { fillAttributes } from "./attributes";
import { place, type Document, type Placed } from "./document";
import type { Model } from "./model";
import { stretchesInDoubt } from "./scope";
import { fillType, findMentions } from "./tagging";
import { mentionsIn, packMarkers, planWindows, rowOf, textRows, type MentionRows, type Window } from "./windows";

/** A note after its one pass through the encoder: its mentions, and all that the pair head needs to relate them. */
export interface Reading extends MentionOutputs {
  document: Document;
  placed: Placed[];
  /** One row for each token, after a row of zeros. */
  context: Matrix;
}

/** The input of the mention head: for each mention, the states of its three rows side by side. */
export function mentionStates(mentions: readonly MentionRows[], text: Matrix, markers?: Matrix): Matrix {
  const stateOf = (row: number): Float32Array =>
    row < text.height ? text.rows(row) : markers!.rows(row - text.height);
  return Matrix.join(mentions.flat().map(stateOf), 3 * text.width);
}

export function stack(parts: readonly MentionOutputs[]): MentionOutputs {
  const join = (name: keyof MentionOutputs): Matrix =>
    Matrix.join(
      parts.map((part) => part[name].data),
      parts[0]?.[name].width ?? 1,
    );
  return { attributes: join("attributes"), subjects: join("subjects"), objects: join("objects") };
}

async function readMarkers(
  document: Document,
  window: Window,
  placed: readonly Placed[],
  text: ReadText,
  { manifest, network }: Model,
): Promise<MentionOutputs> {
  const { markers, mentions } = packMarkers(document, window, placed, manifest);
  const markerStates = markers.length ? await text.markers(markers) : undefined;
  return network.mentions(mentionStates(mentions, text.states, markerStates));
}

/** An event that happened when its stretch is read alone owed its assertion to the text above. */
async function checkScopes(
  document: Document,
  placed: readonly Placed[],
  given: readonly Mention[] | undefined,
  model: Model,
): Promise<void> {
  const asGiven = byId(given ?? []);
  for (const window of stretchesInDoubt(document, placed)) {
    const here = mentionsIn(window, placed);
    const { attributes } = await readMarkers(
      document,
      window,
      here,
      await model.network.text(textRows(document, window)),
      model,
    );
    for (const [row, { mention }] of here.entries()) {
      if (mention.kind !== "EVENT" || happened(mention)) continue;
      const alone = {
        ...mention,
        polarity: undefined,
        modality: undefined,
        experiencer: undefined,
        ...asGiven.get(mention.id),
      } as EventMention;
      fillAttributes(alone, attributes.rows(row));
      if (happened(alone)) Object.assign(mention, alone);
    }
  }
}

/** Reads each window's text once, finds its mentions unless they were given, and then reads their markers. */
export async function readMentions(
  document: Document,
  given: readonly Mention[] | undefined,
  model: Model,
): Promise<Reading> {
  const { manifest, network } = model;
  const known = given && place(document, given.map((mention) => ({ ...mention })).sort(inTextOrder));
  const counts = { EVENT: 0, TIME: 0 };
  const idOf = (kind: Mention["kind"]): string => `${kind[0].toLowerCase()}${++counts[kind]}`;
  const [placed, outputs, contexts]: [Placed[], MentionOutputs[], Float32Array[]] = [[], [], []];
  let contextWidth = 1;
  for (const window of planWindows(document, manifest)) {
    const text = await network.text(textRows(document, window));
    contexts.push(text.context.rows(rowOf(window, window.core[0]), rowOf(window, window.core[1] - 1) + 1));
    contextWidth = text.context.width;

    const tagsOf = (token: number): Float32Array => text.tags.rows(rowOf(window, token));
    const here = known ? mentionsIn(window, known) : place(document, findMentions(document, window, tagsOf, idOf));
    if (!here.length) continue;
    for (const each of here) fillType(document, each, tagsOf);

    const output = await readMarkers(document, window, here, text, model);
    outputs.push(output);
    for (const [row, each] of here.entries()) {
      fillAttributes(each.mention, output.attributes.rows(row));
      placed.push({ ...each, index: placed.length });
    }
  }
  await checkScopes(document, placed, given, model);
  return {
    document,
    placed,
    ...stack(outputs),
    context: Matrix.join([new Float32Array(contextWidth), ...contexts], contextWidth),
  };
}
