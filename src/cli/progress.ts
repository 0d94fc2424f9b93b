import { Presets, SingleBar } from "cli-progress";
import { plural, say } from "./terminal";

const SKIPS_SHOWN = 10;

/** Counts what became of each record. On a terminal it also draws a bar with the rate and the time left. */
export class Progress {
  records = 0;
  private readonly started = performance.now();
  private readonly counts = new Map<string, number>();
  private readonly bar: SingleBar;

  /** Without a total there is only a count. */
  constructor(total: number | undefined) {
    const counts = "{notes} notes, {rate} a second";
    const format = total ? `{bar} {percentage}% | ${counts} | {eta_formatted} left` : counts;
    this.bar = new SingleBar(
      { format, stream: process.stderr, clearOnComplete: true, etaBuffer: 500, barsize: 30, linewrap: true },
      Presets.shades_classic,
    );
    this.bar.start(total ?? 1, 0, { notes: 0, rate: 0 });
  }

  /** `reason` is shown if the record was refused or skipped. `position` is on the scale of the total. */
  advance(status: string, reason: string, position = this.records + 1): void {
    this.records++;
    this.counts.set(status, (this.counts.get(status) ?? 0) + 1);
    if (status === "REFUSED" || (status === "SKIPPED" && this.counts.get(status)! <= SKIPS_SHOWN)) {
      if (process.stderr.isTTY) process.stderr.write("\r\x1B[K");
      say(`${status.toLowerCase()}: ${reason.replaceAll("\n", " ")}`);
    }
    if (process.stderr.isTTY)
      this.bar.update(position, { notes: this.records, rate: (this.records / this.seconds).toFixed(1) });
  }

  /** Any refusal makes the exit status non-zero. */
  finish(): void {
    this.bar.stop();
    if (this.counts.has("REFUSED")) process.exitCode = 1;
    else this.counts.set("REFUSED", 0);
    const parts = [...this.counts].map(([status, count]) => `${count} ${status.toLowerCase()}`);
    say(`${plural(this.records, "record")} in ${this.seconds.toFixed(1)} s: ${parts.join(", ")}.`);
  }

  private get seconds(): number {
    return (performance.now() - this.started) / 1000;
  }
}
