import {
  getNullableType,
  getVariableValues,
  isListType,
  type DocumentNode,
  type GraphQLSchema,
  type OperationDefinitionNode,
} from "graphql";
import { getComplexity, type ComplexityEstimator } from "graphql-query-complexity";
import { badInput, ChartlineError, messageOf } from "../note/errors";
import { LIMITS } from "../note/limits";
import { DEFAULT_PAGE_SIZE } from "../query/paging";

/** Fields that do much work for a small answer. */
const PRICES: Record<string, number> = {
  cohort: 20_000,
  __schema: 20_000,
  notes: 5000,
  concepts: 2000,
  suggestions: 200,
  inferredLinks: 500,
  patient: 100,
  note: 100,
  order: 50,
};
/** What a note's own lists, which have no pages, are taken to hold. */
const NOTE_LIST_SIZE = 20;

const estimate: ComplexityEstimator = ({ type, field, args, childComplexity }) => {
  // A page's size multiplies all of its fields, but only its nodes repeat.
  if (type.name.endsWith("Connection") && field.name !== "nodes") return (1 + childComplexity) / DEFAULT_PAGE_SIZE;
  const isPaged = field.args.some(({ name }) => name === "first");
  const size = isPaged
    ? Math.min(Math.max((args.first as number | null) ?? DEFAULT_PAGE_SIZE, 1), LIMITS.pageSize)
    : type.name === "Note" && isListType(getNullableType(field.type))
      ? NOTE_LIST_SIZE
      : 1;
  return (Object.hasOwn(PRICES, field.name) ? PRICES[field.name] : 1) + size * childComplexity;
};

type Variables = Record<string, unknown>;

/** The last cost of each operation that Apollo keeps parsed, and the variables that it depended on. */
const lastCosts = new WeakMap<OperationDefinitionNode, { under: string; cost: number }>();

/** Counts through fragments and aliases. Depth needs no limit of its own, since no type of the schema contains itself. */
function measure(
  schema: GraphQLSchema,
  query: DocumentNode,
  operationName: string | undefined,
  variables: Variables,
): number {
  try {
    return getComplexity({
      schema,
      query,
      operationName,
      variables,
      estimators: [estimate],
      maxQueryNodes: LIMITS.queryTokens,
    });
  } catch (error) {
    if (/exceeds the maximum/.test(messageOf(error))) return Infinity;
    throw badInput(messageOf(error));
  }
}

export function checkCost(
  schema: GraphQLSchema,
  query: DocumentNode,
  operation: OperationDefinitionNode,
  variables: Variables = {},
): void {
  const { coerced, errors } = getVariableValues(schema, operation.variableDefinitions ?? [], variables, {
    maxErrors: 1,
  });
  if (errors) throw badInput(errors[0].message);
  // Only a page size or a condition can change the cost.
  const under = JSON.stringify(
    Object.entries(coerced).filter(([, value]) => ["number", "boolean"].includes(typeof value)),
  );
  if (lastCosts.get(operation)?.under !== under)
    lastCosts.set(operation, { under, cost: measure(schema, query, operation.name?.value, variables) });
  if (lastCosts.get(operation)!.cost > LIMITS.queryCost)
    throw new ChartlineError(
      "LIMIT",
      `This query costs more than the limit of ${LIMITS.queryCost}. Ask for smaller pages or fewer fields.`,
    );
}
