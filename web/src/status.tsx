import type { ReactNode } from "react";
import type { Loaded } from "./api";

export function Problem({ children }: { children: ReactNode }): ReactNode {
  return children ? (
    <p className="problem" role="alert">
      {children}
    </p>
  ) : null;
}

/** Shows the error, the first wait, or the data. */
export function When<T>({ loaded, children }: { loaded: Loaded<T>; children: (data: T) => ReactNode }): ReactNode {
  if (loaded.error) return <Problem>{loaded.error}</Problem>;
  return loaded.data === undefined ? (
    <p className="hint" role="status">
      Loading…
    </p>
  ) : (
    children(loaded.data)
  );
}
