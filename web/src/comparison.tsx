import type { ReactNode } from "react";
import { ask, useLoad } from "./api";
import { Chain, type Reviewing } from "./chain";
import { counted, percent, STEP, type Occurrence, type Step } from "./model";
import { When } from "./status";

const ORDER = `query ($id: ID!, $a: ID, $b: ID) {
  patient(id: $id) { order(aOccurrence: $a, bOccurrence: $b) { relation confidence minDays maxDays chain { ${STEP} } } }
}`;

interface Order {
  relation: keyof typeof VERBS;
  confidence: number | null;
  minDays: number | null;
  maxDays: number | null;
  chain: Step[];
}

const VERBS = {
  BEFORE: "began before",
  AFTER: "began after",
  OVERLAP: "came together with",
  UNKNOWN: "cannot be ordered against",
};

export function Comparison({
  patientId,
  a,
  b,
  revision,
  ...reviewing
}: Reviewing & { patientId: string; a: Occurrence; b: Occurrence; revision: number }): ReactNode {
  const order = useLoad(
    async () => (await ask<{ patient: { order: Order } }>(ORDER, { id: patientId, a: a.id, b: b.id })).patient.order,
    [a.id, b.id, revision],
  );
  return (
    <div className="comparison" role="region" aria-label="Order">
      <When loaded={order.loading ? { loading: true } : order}>
        {({ relation, confidence, minDays, maxDays, chain }) => (
          <>
            <h3>
              {a.name} <em>{VERBS[relation]}</em> {b.name}{" "}
              <span className="hint">
                {minDays !== null &&
                  minDays === maxDays &&
                  (minDays ? `by ${counted(Math.abs(minDays), "day")} ` : "on the same day ")}
                {confidence !== null && `(${percent(confidence)})`}
              </span>
            </h3>
            <Chain steps={chain} {...reviewing} />
          </>
        )}
      </When>
    </div>
  );
}
