import { unique } from "../note/collections";
import { badInput, ChartlineError } from "../note/errors";
import { LIMITS } from "../note/limits";
import type { Charts } from "./charts";

/** What a term was taken to mean. */
export class TermMatch {
  readonly key: string;

  constructor(
    readonly term: string,
    private readonly charts: Charts,
  ) {
    if (!term.trim() || term.length > LIMITS.termLength)
      throw badInput(`A term must have from 1 to ${LIMITS.termLength} characters.`);
    this.key = charts.vocabulary.keyOf(term);
  }

  /** Whether the vocabulary or any note has it. If not, an empty answer says nothing about the patient. */
  async known(): Promise<boolean> {
    if (this.charts.vocabulary.defines(this.key)) return true;
    await this.charts.views.refresh();
    return this.charts.store.hasConcept(this.key);
  }

  /** A misspelled term would otherwise give an empty answer that looks like a finding. */
  async insist(): Promise<void> {
    if (await this.known()) return;
    const suggestions = await this.suggestions();
    const advice = suggestions.length ? ` Did you mean ${suggestions.map((each) => `"${each}"`).join(", ")}?` : "";
    throw new ChartlineError("UNKNOWN_TERM", `"${this.term}" is in neither the vocabulary nor any note.${advice}`, {
      suggestions,
    });
  }

  async suggestions(): Promise<string[]> {
    if (await this.known()) return [];
    const { vocabulary, store } = this.charts;
    const stored = await store.concepts(this.key.slice(0, 5), { limit: 3 });
    const broader = vocabulary
      .name(this.term)
      .keys.slice(1, 3)
      .filter((key) => vocabulary.defines(key));
    return unique([...vocabulary.suggest(this.term), ...broader, ...stored.map(({ key }) => key)]);
  }
}
