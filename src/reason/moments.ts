import { AT_ONCE, CALENDAR, type Claim, type Constraint, type Grounds, type Range } from "./claim";
import { DifferenceNetwork, type Reason } from "./difference-network";

/**
 * A chart's onsets, ends and admissions, each held twice: as a calendar day, which is what notes count in, and as a
 * minute, which orders the events of one day. Nothing that would contradict them is ever let in.
 */
export class Moments {
  readonly days = new DifferenceNetwork();
  readonly minutes = new DifferenceNetwork();
  readonly accepted: Grounds[] = [];
  private readonly absorbedBy: number[] = [];

  add(): number {
    this.minutes.add();
    return this.absorbedBy.push(this.days.add()) - 1;
  }

  /** The moment that now stands for this one. */
  find(moment: number): number {
    while (this.absorbedBy[moment] !== moment)
      moment = this.absorbedBy[moment] = this.absorbedBy[this.absorbedBy[moment]];
    return moment;
  }

  dayRange(moment: number): Range {
    const { least, most } = this.days.variables[this.find(moment)];
    return [least, most];
  }

  accept({ constraints, rule, confidence, cites, link }: Claim): boolean {
    const reason = { claim: this.accepted.length, confidence };
    const holds = constraints.every(
      (each) =>
        this.impose(this.days, each, each.days, reason) && this.impose(this.minutes, each, each.minutes, reason),
    );
    for (const network of [this.days, this.minutes]) {
      if (holds) network.commit();
      else network.rollBack();
    }
    if (holds) this.accepted.push({ rule, confidence, cites, link });
    return holds;
  }

  /** Makes two moments one, if nothing tells them apart. */
  unite(a: number, b: number, grounds: Grounds): boolean {
    const degree = (moment: number): number =>
      this.days.variables[moment].later.size + this.days.variables[moment].earlier.size;
    const [kept, gone] = [this.find(a), this.find(b)].sort((x, y) => degree(y) - degree(x));
    if (kept === gone) return true;
    if (!this.accept({ ...grounds, constraints: [{ from: kept, to: gone, days: AT_ONCE, minutes: AT_ONCE }] }))
      return false;
    for (const network of [this.days, this.minutes]) network.absorb(kept, gone);
    this.absorbedBy[gone] = kept;
    return true;
  }

  /** Lets a clock time that was reached by counting hours settle its day. */
  settleDaysByClock(): void {
    for (const [moment, { least, most, leastSupport }] of this.minutes.variables.entries()) {
      if (least !== most || this.find(moment) !== moment) continue;
      const day = Math.floor(least / 1440);
      if (this.days.bound(moment, day, day, leastSupport!)) this.days.commit();
      else this.days.rollBack();
    }
  }

  private impose(
    network: DifferenceNetwork,
    { from, to }: Constraint,
    range: Range | undefined,
    reason: Reason,
  ): boolean {
    if (!range) return true;
    if (from === CALENDAR) return network.bound(this.find(to), range[0], range[1], reason);
    const [a, b] = [this.find(from), this.find(to)];
    return (
      network.separate(a, b, { gap: range[0], ...reason }) && network.separate(b, a, { gap: -range[1], ...reason })
    );
  }
}
