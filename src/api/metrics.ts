import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Intake } from "../ingest/intake";

/** Prometheus metrics. No label ever holds an id or a term. */
export class Metrics {
  readonly registry = new Registry();
  readonly requests: Histogram<"field" | "outcome">;
  readonly notes: Counter<"status">;

  constructor(intake: Intake) {
    const registers = [this.registry];
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
    const buckets = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60];
    this.requests = new Histogram({
      name: "chartline_request_seconds",
      help: "GraphQL requests, by first root field and outcome.",
      labelNames: ["field", "outcome"],
      buckets,
      registers,
    });
    this.notes = new Counter({
      name: "chartline_notes_total",
      help: "Notes sent to ingestNotes, by what became of them.",
      labelNames: ["status"],
      registers,
    });
    const waiting: Gauge = new Gauge({
      name: "chartline_notes_waiting",
      help: "Notes not yet stored or refused.",
      registers,
      collect: async () => waiting.set(await intake.waiting().catch(() => NaN)),
    });
  }
}
