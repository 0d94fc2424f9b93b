/** Why a constraint holds: a claim's number, and how sure it is. */
export interface Reason {
  claim: number;
  confidence: number;
}

/** A chain of reasons, as sure as its weakest. */
export interface Support extends Reason {
  rest?: Support;
}

/** Its later end is at least `gap` past its earlier end. */
export interface Edge extends Reason {
  gap: number;
}

export interface Variable {
  least: number;
  most: number;
  leastSupport?: Support;
  mostSupport?: Support;
  /** One solution of the edges alone. It exposes a contradiction even where no variable has a bound. */
  potential: number;
  later: Map<number, Edge>;
  earlier: Map<number, Edge>;
}

/** How many edges a search may follow before the other direction gets its turn. */
const FIRST_BUDGET = 256;

const chain = ({ claim, confidence }: Reason, rest: Support | undefined): Support => ({
  claim,
  confidence: Math.min(confidence, rest?.confidence ?? 1),
  rest,
});

/** Integer variables under difference constraints, with every bound kept as tight as the constraints allow. */
export class DifferenceNetwork {
  readonly variables: Variable[] = [];
  private undo: (() => void)[] = [];

  add(): number {
    return (
      this.variables.push({ least: -Infinity, most: Infinity, potential: 0, later: new Map(), earlier: new Map() }) - 1
    );
  }

  /** Each of these returns false on a contradiction, and the caller must then roll back. */
  bound(id: number, least: number, most: number, reason: Reason): boolean {
    return this.raise(id, least, reason) && this.lower(id, most, reason);
  }

  separate(from: number, to: number, edge: Edge): boolean {
    if (from === to || edge.gap === -Infinity) return edge.gap <= 0;
    const [early, late] = [this.variables[from], this.variables[to]];
    const known = early.later.get(to);
    if (known && known.gap >= edge.gap) return true;
    if (early.least + edge.gap > late.most || !this.makeRoom(from, to, edge.gap)) return false;
    this.link(from, to, edge);
    this.undo.push(() => this.link(from, to, known));
    return (
      this.raise(to, early.least + edge.gap, edge, early.leastSupport) &&
      this.lower(from, late.most - edge.gap, edge, late.mostSupport)
    );
  }

  commit(): void {
    this.undo = [];
  }

  rollBack(): void {
    for (const step of this.undo.reverse()) step();
    this.undo = [];
  }

  /** Hands a variable's edges to one that it is known to equal, so that a thousand repeats cost no more than one. */
  absorb(kept: number, gone: number): void {
    const { later, earlier } = this.variables[gone];
    const move = (from: number, to: number, edge: Edge): void => {
      const known = this.variables[from].later.get(to);
      if (from !== to && (!known || (edge.gap - known.gap || edge.confidence - known.confidence) > 0))
        this.link(from, to, edge);
    };
    for (const [to, edge] of later) {
      this.link(gone, to, undefined);
      move(kept, to, edge);
    }
    for (const [from, edge] of earlier) {
      this.link(from, gone, undefined);
      move(from, kept, edge);
    }
  }

  private link(from: number, to: number, edge: Edge | undefined): void {
    const [{ later }, { earlier }] = [this.variables[from], this.variables[to]];
    if (edge) {
      later.set(to, edge);
      earlier.set(from, edge);
    } else {
      later.delete(to);
      earlier.delete(from);
    }
  }

  private remember(variable: Variable): void {
    const { least, most, leastSupport, mostSupport, potential } = variable;
    this.undo.push(() => Object.assign(variable, { least, most, leastSupport, mostSupport, potential }));
  }

  /** Makes room among the potentials for a new edge, from whichever end disturbs fewer. False if it closes a positive cycle. */
  private makeRoom(from: number, to: number, gap: number): boolean {
    if (this.variables[to].potential - this.variables[from].potential >= gap) return true;
    for (let budget = FIRST_BUDGET; ; budget *= 4) {
      const moves = this.moves(from, to, gap, 1, budget) ?? this.moves(to, from, gap, -1, budget);
      if (moves === false) return false;
      for (const [id, potential] of moves ?? []) {
        this.remember(this.variables[id]);
        this.variables[id].potential = potential;
      }
      if (moves) return true;
    }
  }

  /** The potentials that must move if `fixed` stays: false if it would have to move too, and undefined past the budget. */
  private moves(
    fixed: number,
    start: number,
    gap: number,
    sign: 1 | -1,
    budget: number,
  ): Map<number, number> | false | undefined {
    const moved = new Map([[start, this.variables[fixed].potential + sign * gap]]);
    const waiting = new Set([start]);
    for (const id of waiting) {
      waiting.delete(id);
      const edges = this.variables[id][sign > 0 ? "later" : "earlier"];
      if ((budget -= edges.size) < 0) return undefined;
      for (const [next, edge] of edges) {
        const potential = moved.get(id)! + sign * edge.gap;
        if (sign * potential <= sign * (moved.get(next) ?? this.variables[next].potential)) continue;
        if (next === fixed) return false;
        moved.set(next, potential);
        waiting.add(next);
      }
    }
    return moved;
  }

  private raise(id: number, least: number, reason: Reason, rest?: Support): boolean {
    return least <= this.variables[id].least || this.tighten(id, least, chain(reason, rest), 1);
  }

  private lower(id: number, most: number, reason: Reason, rest?: Support): boolean {
    return most >= this.variables[id].most || this.tighten(id, most, chain(reason, rest), -1);
  }

  /** Lower bounds flow forward, and upper bounds back. */
  private tighten(start: number, first: number, firstSupport: Support, sign: 1 | -1): boolean {
    const [side, why, onward] =
      sign > 0 ? (["least", "leastSupport", "later"] as const) : (["most", "mostSupport", "earlier"] as const);
    const queue: [id: number, value: number, support: Support][] = [[start, first, firstSupport]];
    for (const [id, value, support] of queue) {
      const variable = this.variables[id];
      if (sign * value <= sign * variable[side]) continue;
      this.remember(variable);
      variable[side] = value;
      variable[why] = support;
      if (variable.least > variable.most) return false;
      for (const [next, edge] of variable[onward]) {
        const reached = value + sign * edge.gap;
        if (sign * reached > sign * this.variables[next][side]) queue.push([next, reached, chain(edge, support)]);
      }
    }
    return true;
  }
}
