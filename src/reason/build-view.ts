import { compareText } from "../note/collections";
import type { Namer } from "../note/concept";
import type { ExtractedNote } from "../note/note";
import type { Claim, Grounds } from "./claim";
import { markCopies } from "./copied-text";
import { encounterClaims } from "./encounter-claims";
import { linkClaims } from "./link-claims";
import { TimeLocator } from "./locate-time";
import { Merger } from "./merge-reports";
import { Moments } from "./moments";
import { NoteFrame, type Report } from "./note-frame";
import { packView } from "./pack-view";
import { joinStays } from "./stays";
import { PRIORITY, SURE } from "./thresholds";
import type { PatientView } from "./view";

/** How long after an operation its days are still counted. */
const POSTOPERATIVE_DAYS = 60;

const priorityOf = (claim: Claim): number => claim.priority ?? claim.confidence;

/** What "POD#2" counts from in a note that names no operation: the last one that the chart told of as new. */
function lastSurgery(frames: readonly NoteFrame[], { index, lastDay }: NoteFrame): Report | undefined {
  for (let at = index; at >= 0 && !(lastDay! - frames[at].lastDay! > POSTOPERATIVE_DAYS); at--) {
    const operations = [...frames[at].reports.values()].filter(
      ({ happened, keys, mention }) => happened && keys.includes("surgery") && mention.phase !== "HISTORY",
    );
    if (operations.length) return operations[0];
  }
  return undefined;
}

/** Makes one consistent chart of a patient's notes. The order in which they are given does not matter. */
export function buildView(notes: readonly ExtractedNote[], namer: Namer): PatientView {
  const moments = new Moments();
  const frames = notes
    .toSorted((a, b) => compareText(a.date ?? "~", b.date ?? "~") || compareText(a.id, b.id))
    .map((note, index) => new NoteFrame(note, index, moments, namer));
  markCopies(frames);
  const claims = frames
    .flatMap((frame) => {
      const locator = new TimeLocator(frame, () => lastSurgery(frames, frame));
      return [...encounterClaims(frame, locator), ...linkClaims(frame, locator)];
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
