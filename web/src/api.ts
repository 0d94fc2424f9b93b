import { useEffect, useState, type DependencyList } from "react";

const TOKEN_KEY = "chartline-token";

/** A token in the link is kept for this tab alone, and taken out of the address bar. */
export function token(): string {
  const linked = /^#token=(.+)/.exec(location.hash)?.[1];
  if (linked) {
    signIn(linked);
    history.replaceState(null, "", location.pathname);
  }
  return sessionStorage.getItem(TOKEN_KEY) ?? "";
}

export const signIn = (value: string): void => sessionStorage.setItem(TOKEN_KEY, value);

export const post = (body: object): Promise<Response> =>
  fetch("graphql", {
    method: "POST",
    headers: { "content-type": "application/json", authorization: `Bearer ${token()}` },
    body: JSON.stringify(body),
  });

export async function ask<T>(query: string, variables: object = {}): Promise<T> {
  const response = await post({ query, variables }).catch(() =>
    Promise.reject(new Error("The server cannot be reached. Check that it is running.")),
  );
  if (response.status === 401) dispatchEvent(new Event("signedout"));
  const { data, errors } = (await response.json()) as { data: T; errors?: { message: string }[] };
  if (errors) throw new Error(errors[0].message);
  return data;
}

export interface Page<T> {
  nodes: T[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export const PAGE_INFO = "pageInfo { hasNextPage endCursor }";

export async function allPages<T>(read: (after: string | null) => Promise<Page<T>>): Promise<T[]> {
  const nodes: T[] = [];
  for (let after: string | null = null; ;) {
    const page: Page<T> = await read(after);
    nodes.push(...page.nodes);
    if (!page.pageInfo.hasNextPage) return nodes;
    after = page.pageInfo.endCursor;
  }
}

export interface Loaded<T> {
  data?: T;
  error?: string;
  loading: boolean;
}

/** Loads again when a dependency changes. The last data stays until the new has come, and a late reply is dropped. */
export function useLoad<T>(load: () => Promise<T>, dependencies: DependencyList): Loaded<T> {
  const [state, setState] = useState<Loaded<T>>({ loading: true });
  useEffect(() => {
    let current = true;
    setState(({ data }) => ({ data, loading: true }));
    load().then(
      (data) => current && setState({ data, loading: false }),
      (error: Error) => current && setState({ error: error.message, loading: false }),
    );
    return () => void (current = false);
  }, dependencies);
  return state;
}
