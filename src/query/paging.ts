import { badInput, ChartlineError } from "../note/errors";
import { LIMITS } from "../note/limits";
import type { Page } from "../store/store";
import { pacer } from "./pace";

export const DEFAULT_PAGE_SIZE = 100;
const SCAN_PAGE = 50;

/** GraphQL clients write an absent value as null. */
export type Maybe<T> = T | null | undefined;

export interface PageRequest {
  first?: Maybe<number>;
  after?: Maybe<string>;
}

export interface Paged<T> {
  nodes: T[];
  pageInfo: { hasNextPage: boolean; endCursor?: string };
}

export function pageSize({ first }: PageRequest): number {
  if ((first ?? 0) < 0 || (first ?? 0) > LIMITS.pageSize)
    throw new ChartlineError("LIMIT", `first must be from 0 to ${LIMITS.pageSize}.`);
  return first ?? DEFAULT_PAGE_SIZE;
}

/** A cursor is the id of the last item seen, so that a page neither skips nor repeats when others are added. */
export function toPage<T>(following: T[], size: number, idOf: (item: T) => string): Paged<T> {
  const nodes = following.slice(0, size);
  return {
    nodes,
    pageInfo: { hasNextPage: following.length > size, endCursor: nodes.length ? idOf(nodes.at(-1)!) : undefined },
  };
}

export function pageOf<T extends { id: string }>(
  items: readonly T[],
  request: PageRequest,
): Paged<T> & { totalCount: number } {
  const size = pageSize(request);
  const start = request.after == null ? 0 : items.findIndex(({ id }) => id === request.after) + 1;
  if (request.after != null && !start)
    throw badInput("This cursor is not in the list, which may have changed. Start again without it.");
  return { ...toPage(items.slice(start, start + size + 1), size, ({ id }) => id), totalCount: items.length };
}

/** Every item of a store's listing. */
export async function* scan<T>(
  read: (page: Page) => Promise<T[]>,
  idOf: (item: T) => string,
  after?: Maybe<string>,
  limit = SCAN_PAGE,
): AsyncGenerator<T> {
  const pace = pacer();
  for (
    let page = await read({ after: after ?? undefined, limit });
    page.length;
    page = await read({ after: idOf(page.at(-1)!), limit })
  ) {
    yield* page;
    if (page.length < limit) return;
    await pace();
  }
}

export async function take<T>(
  items: AsyncIterable<T>,
  request: PageRequest,
  idOf: (item: T) => string,
  keep: (item: T) => boolean = () => true,
): Promise<Paged<T>> {
  const size = pageSize(request);
  const found: T[] = [];
  for await (const item of items) if (keep(item) && found.push(item) > size) break;
  return toPage(found, size, idOf);
}

export async function* everyPage<T>(read: (request: PageRequest) => Paged<T> | Promise<Paged<T>>): AsyncGenerator<T> {
  for (let after: string | undefined; ;) {
    const { nodes, pageInfo } = await read({ first: LIMITS.pageSize, after });
    yield* nodes;
    if (!pageInfo.hasNextPage) return;
    after = pageInfo.endCursor;
  }
}
