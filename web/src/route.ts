import { useSyncExternalStore } from "react";

const subscribe = (changed: () => void): (() => void) => {
  addEventListener("hashchange", changed);
  return () => removeEventListener("hashchange", changed);
};

/** The parts of the address after the #, which the server never sees. */
export const useRoute = (): URLSearchParams =>
  new URLSearchParams(useSyncExternalStore(subscribe, () => location.hash).slice(1));

export const patientLink = (patient: string): string => `#${new URLSearchParams({ patient })}`;
