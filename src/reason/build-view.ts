import { compareText } from "../note/collections";
import type { Namer } from "../note/concept";
import type { ExtractedNote } from "../note/note";
import { appositionClaims } from "./apposition-claims";
import type { Claim, Grounds } from "./claim";
import { markCopies } from "./copied-text";
import { encounterClaims } from "./encounter-claims";
import { linkClaims } from "./link-claims";
import { TimeLocator } from "./locate-time";
import { Merger } from "./merge-reports";
import { Moments } from "./moments";
import { NoteFrame } from "./note-frame";
import { packView } from "./pack-view";
import { joinStays, lastSurgeries } from "./stays";
import { PRIORITY, SURE } from "./thresholds";
import type { PatientView } from "./view";

const priorityOf = (claim: Claim): number => claim.priority ?? claim.confidence;

/** Makes one consistent chart of a patient's notes. The order in which they are given does not matter. */
export function buildView(notes: readonly ExtractedNote[], namer: Namer): PatientView {
  const moments = new Moments();
  const frames = notes
    .toSorted((a, b) => compareText(a.date ?? "~", b.date ?? "~") || compareText(a.id, b.id))
    .map((note, index) => new NoteFrame(note, index, moments, namer));
  markCopies(frames);
  const surgeries = lastSurgeries(frames);
  const claims = frames
    .flatMap((frame) => {
      const locator = new TimeLocator(frame, surgeries[frame.index]);
      return [...encounterClaims(frame, locator), ...linkClaims(frame, locator), ...appositionClaims(frame, locator)];
    })
    .filter(({ confidence }) => confidence >= SURE.enough)
    .sort((a, b) => priorityOf(b) - priorityOf(a));

  const rejected: Grounds[] = [];
  const admit = (some: Claim[]): void => {
    for (const claim of some) {
      const { rule, confidence, cites, link } = claim;
      if (!moments.accept(claim) && cites.length) rejected.push({ rule, confidence, cites, link });
    }
  };
  const merger = new Merger(moments);
  merger.mergeCopies(frames);
  admit(claims.filter((claim) => priorityOf(claim) >= PRIORITY.merge));
  merger.mergeRepeats(frames);
  joinStays(frames, moments);
  admit(claims.filter((claim) => priorityOf(claim) < PRIORITY.merge));
  merger.relateEpisodes(frames);
  moments.settleDaysByClock();
  return packView(frames, moments, rejected);
}
