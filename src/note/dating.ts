type Day = string | null | undefined;

/** A date in words, for the terminal and the page alike. */
export function describeDating(dating: { value?: Day; earliest?: Day; latest?: Day } | null | undefined): string {
  const { value, earliest, latest } = dating ?? {};
  return (
    value?.replace("T", " ") ??
    (earliest && latest ? `${earliest} to ${latest}` : latest ? `by ${latest}` : earliest ? `from ${earliest}` : "")
  );
}
