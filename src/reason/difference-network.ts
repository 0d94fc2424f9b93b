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
    if (!this.push(from, to, edge.gap)) return false;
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

  /** Moves potentials forward for a new edge. If that comes back round to its start, the edge closes a positive cycle. */
  private push(from: number, to: number, gap: number): boolean {
    const queue: [id: number, potential: number][] = [[to, this.variables[from].potential + gap]];
    for (const [id, potential] of queue) {
      const variable = this.variables[id];
      if (potential <= variable.potential) continue;
      if (id === from) return false;
      this.remember(variable);
      variable.potential = potential;
      for (const [next, edge] of variable.later) queue.push([next, potential + edge.gap]);
    }
    return true;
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
