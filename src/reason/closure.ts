import { obtain } from "../note/collections";
import { threeWay, type Link, type RejectedLink, type Relation } from "../note/note";

/**
 * The closure of the seven rules of Lee et al. (2018), Table 2. They make OVERLAP an equivalence, and BEFORE a
 * transitive order between its classes, so classes and the edges between them hold all of it in linear space.
 */
export class Closure {
  private readonly parents = new Map<string, string>();
  private readonly successors = new Map<string, string[]>();

  /** Takes the links as they are, even if they contradict each other, as gold corpora sometimes do. */
  constructor(links: readonly Link[] = []) {
    for (const link of links) this.add(link);
  }

  add(link: Link): void {
    const relation = threeWay(link.relation);
    const [from, to] = [this.classOf(link.from), this.classOf(link.to)];
    if (relation === "BEFORE") this.successorsOf(from).push(to);
    else if (relation === "AFTER") this.successorsOf(to).push(from);
    else if (relation === "OVERLAP" && from !== to) {
      const [small, large] = this.successorsOf(from).length < this.successorsOf(to).length ? [from, to] : [to, from];
      this.parents.set(small, large);
      for (const next of this.successorsOf(small)) this.successorsOf(large).push(next);
      this.successors.delete(small);
    }
  }

  holds(from: string, relation: Relation, to: string): boolean {
    if (relation === "OVERLAP") return this.classOf(from) === this.classOf(to);
    return relation === "BEFORE" ? this.precedes(from, to) : this.precedes(to, from);
  }

  between(from: string, to: string): Relation | undefined {
    return (["OVERLAP", "BEFORE", "AFTER"] as const).find((relation) => this.holds(from, relation, to));
  }

  contradicts({ from, to, relation }: Link): boolean {
    const claimed = threeWay(relation);
    if (!claimed) return false;
    return (["OVERLAP", "BEFORE", "AFTER"] as const).some((other) => other !== claimed && this.holds(from, other, to));
  }

  /** Tests whether an id comes after this one, for when many are to be tested. */
  followers(from: string): (id: string) => boolean {
    const reached = this.reach(from);
    return (id) => reached.has(this.classOf(id));
  }

  private precedes(from: string, to: string): boolean {
    return this.reach(from, this.classOf(to)).has(this.classOf(to));
  }

  /** The classes after an id's own, or as many of them as it takes to meet `target`. */
  private reach(from: string, target?: string): Set<string> {
    const reached = new Set((this.successors.get(this.classOf(from)) ?? []).map((next) => this.classOf(next)));
    for (const current of reached) {
      if (current === target) break;
      for (const next of this.successors.get(current) ?? []) reached.add(this.classOf(next));
    }
    return reached;
  }

  private successorsOf(id: string): string[] {
    return obtain(this.successors, id, () => []);
  }

  private classOf(id: string): string {
    let root = id;
    for (let parent = this.parents.get(root); parent !== undefined; parent = this.parents.get(root)) root = parent;
    if (root !== id) this.parents.set(id, root);
    return root;
  }
}

/** A reviewer outranks everything, and a period that two events merely share yields to everything. */
const rank = ({ source, detail, confidence = 1 }: Link): number =>
  source === "CORRECTION" ? 2 : detail === "SAME_PERIOD" ? confidence - 1 : confidence;

/**
 * Accepts links from most to least confident, and rejects each one that the closure so far contradicts. Where the
 * clash needs OVERLAP to be transitive, as with two ordered events on one day, the reason says so.
 */
export function settle(links: readonly Link[]): { links: Link[]; rejectedLinks: RejectedLink[] } {
  const [closure, orderOnly] = [new Closure(), new Closure()];
  const pairs = new Set<string>();
  const rejected = new Map<Link, RejectedLink>();
  for (const link of links.toSorted((a, b) => rank(b) - rank(a))) {
    const pair = JSON.stringify([link.from, link.to].sort());
    if (closure.contradicts(link)) {
      const outright = pairs.has(pair) || (threeWay(link.relation) !== "OVERLAP" && orderOnly.contradicts(link));
      rejected.set(link, { ...link, reason: outright ? "CONTRADICTS_LINKS" : "OVERLAP_CHAIN" });
      continue;
    }
    closure.add(link);
    pairs.add(pair);
    if (threeWay(link.relation) !== "OVERLAP") orderOnly.add(link);
  }
  return { links: links.filter((link) => !rejected.has(link)), rejectedLinks: [...rejected.values()] };
}

/** The links that the closure adds: for each of `ids` in turn, those to later ones. Lazy, because they are quadratic. */
export function* inferredLinks(
  ids: readonly string[],
  links: readonly Link[],
  [firstRow, pastColumn]: readonly number[] = [0, 0],
): Generator<Link[]> {
  const [closure, mirror] = [
    new Closure(links),
    new Closure(links.map((link) => ({ ...link, from: link.to, to: link.from }))),
  ];
  const stated = new Set(links.flatMap(({ from, to }) => [`${from}\0${to}`, `${to}\0${from}`]));
  for (let row = firstRow; row < ids.length; row++) {
    const from = ids[row];
    const [isLater, isEarlier] = [closure.followers(from), mirror.followers(from)];
    yield ids.slice(Math.max(row, row === firstRow ? pastColumn : 0) + 1).flatMap((to): Link[] => {
      const relation = closure.holds(from, "OVERLAP", to)
        ? "OVERLAP"
        : isLater(to)
          ? "BEFORE"
          : isEarlier(to)
            ? "AFTER"
            : undefined;
      return relation && !stated.has(`${from}\0${to}`) ? [{ from, to, relation, source: "CLOSURE" }] : [];
    });
  }
}
