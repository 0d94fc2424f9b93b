import { join } from "node:path";
import { Vocabulary } from "../concepts/vocabulary";
import { readVocabulary } from "../formats/vocabulary";
import { Extractor, type ExtractorOptions } from "../ingest/extractor";
import { Ingestor } from "../ingest/ingestor";
import { admit, ingestAll, type IngestResult, type Intake } from "../ingest/intake";
import { LocalIntake } from "../ingest/local-intake";
import { Review } from "../ingest/review";
import type { Note } from "../note/note";
import { Charts } from "../query/charts";
import { Cohort } from "../query/cohort";
import { Patient } from "../query/patient";
import type { Definition } from "../reason/cohort/definition";
import type { Neo4jSettings } from "../store/neo4j-store";
import { SqliteStore } from "../store/sqlite-store";
import type { Store } from "../store/store";
import { LEXICON, STORE_FILE } from "./paths";

export interface ChartlineOptions extends ExtractorOptions {
  /** The folder of the embedded store. */
  data: string;
  /** Used in place of the embedded store. */
  neo4j?: Neo4jSettings;
  /** Sends notes to workers in place of reading them here. */
  redisUrl?: string;
  /** CSV files or OHDSI folders, added to the built-in lexicon. */
  vocabulary?: string[];
  dayFirst?: boolean;
}

/** A store with everything wired to it. The models are loaded only once a note needs them. */
export class Chartline {
  readonly charts: Charts;
  readonly review: Review;
  private opened: { extractor?: Promise<Extractor>; intake?: Promise<Intake> } = {};

  private constructor(
    readonly store: Store,
    vocabulary: Vocabulary,
    private readonly options: ChartlineOptions,
  ) {
    this.charts = new Charts(store, vocabulary);
    this.review = new Review(store, () => this.charts.views.refreshWhenQuiet());
  }

  static async open(options: ChartlineOptions): Promise<Chartline> {
    const vocabulary = new Vocabulary([
      ...(await readVocabulary([LEXICON])),
      ...(await readVocabulary(options.vocabulary ?? [])),
    ]);
    const store = options.neo4j
      ? await (await import("../store/neo4j-store.js")).Neo4jStore.open(options.neo4j)
      : new SqliteStore(join(options.data, STORE_FILE));
    return new Chartline(store, vocabulary, options);
  }

  /** Resolves once each note is durably stored or refused. */
  async ingest(notes: readonly Note[]): Promise<IngestResult[]> {
    const intake = await this.intake();
    return ingestAll(intake, await admit(intake, notes, this.options.dayFirst ?? false));
  }

  patient(id: string): Promise<Patient | undefined> {
    return Patient.find(id, this.charts);
  }

  cohort(definition: Definition): Promise<Cohort> {
    return Cohort.run(definition, this.charts);
  }

  extractor(): Promise<Extractor> {
    return (this.opened.extractor ??= Extractor.open(this.options));
  }

  async ingestor(): Promise<Ingestor> {
    return new Ingestor(this.store, await this.extractor(), (patientId) => this.charts.views.afterWriting(patientId));
  }

  intake(): Promise<Intake> {
    const { redisUrl } = this.options;
    const open = async (): Promise<Intake> =>
      redisUrl
        ? (await import("../ingest/queue.js")).QueueIntake.open(redisUrl)
        : new LocalIntake(await this.ingestor());
    return (this.opened.intake ??= open());
  }

  /** Finishes the notes in hand first. */
  async close(): Promise<void> {
    const [intake, extractor] = [
      await this.opened.intake?.catch(() => undefined),
      await this.opened.extractor?.catch(() => undefined),
    ];
    await intake?.close();
    extractor?.close();
    await this.charts.views.close();
    await this.store.close();
  }
}
