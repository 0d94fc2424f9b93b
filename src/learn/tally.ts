import { obtain } from "../note/collections";

const percent = (share: number): number => Math.round(1000 * share) / 10 || 0;

/** Counts towards an F1 whose precision and recall may be judged differently, as the closure's are. */
export class Tally {
  private readonly system = { right: 0, all: 0 };
  private readonly gold = { right: 0, all: 0 };

  predicted(right: boolean): void {
    this.system.all++;
    this.system.right += Number(right);
  }

  expected(found: boolean): void {
    this.gold.all++;
    this.gold.right += Number(found);
  }

  /** One yes-or-no decision. */
  compare(gold: boolean, system: boolean): void {
    if (system) this.predicted(gold);
    if (gold) this.expected(system);
  }

  get count(): number {
    return this.gold.all;
  }

  get recall(): number {
    return percent(this.gold.right / this.gold.all);
  }

  get f1(): number {
    const [precision, recall] = [this.system, this.gold].map(({ right, all }) => right / all);
    return percent((2 * precision * recall) / (precision + recall));
  }
}

/** Tallies by name, made as they are first asked for. */
export class Tallies extends Map<string, Tally> {
  of(name: string): Tally {
    return obtain(this, name, () => new Tally());
  }

  /** Counts one labelled item towards each label's own F1. */
  compareLabels(prefix: string, gold: string | undefined, system: string | undefined): void {
    for (const label of new Set([gold, system]))
      if (label) this.of(`${prefix} ${label}`).compare(gold === label, system === label);
  }

  macroF1(prefix: string): number {
    const scores = [...this]
      .filter(([name, { count }]) => name.startsWith(`${prefix} `) && count)
      .map(([, { f1 }]) => f1);
    return percent(scores.reduce((sum, score) => sum + score, 0) / scores.length / 100);
  }
}
