import { ApolloServer, type ApolloServerPlugin } from "@apollo/server";
import { unwrapResolverError } from "@apollo/server/errors";
import * as disabled from "@apollo/server/plugin/disabled";
import { GraphQLError, Kind, OperationTypeNode, type GraphQLFormattedError } from "graphql";
import type { Logger } from "pino";
import { ChartlineError, publicMessage } from "../note/errors";
import { LIMITS } from "../note/limits";
import type { Context } from "./context";
import { checkCost } from "./cost";
import type { Metrics } from "./metrics";
import { buildSchema } from "./schema";

const LONGEST_MESSAGE = 1000;

const refuse = ({ code, message }: ChartlineError, status: number): GraphQLError =>
  new GraphQLError(message, { extensions: { code, http: { status } } });

function formatError(formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError {
  const cause = unwrapResolverError(error);
  if (cause instanceof ChartlineError) return { ...formatted, extensions: { code: cause.code, ...cause.details } };
  // GraphQL's own messages repeat the input, which can be a whole note.
  const message = cause instanceof GraphQLError ? formatted.message : publicMessage(cause);
  return {
    ...formatted,
    message:
      message.length > LONGEST_MESSAGE
        ? `${message.slice(0, LONGEST_MESSAGE / 2)} … ${message.slice(-LONGEST_MESSAGE / 2)}`
        : message,
  };
}

/** Checks the caller's right and the query's cost before anything runs, and logs the outcome by codes alone. */
function guard(log: Logger, metrics: Metrics): ApolloServerPlugin<Context> {
  return {
    async requestDidStart() {
      const started = performance.now();
      return {
        async didResolveOperation({ schema, document, operation, request, contextValue }) {
          if (operation?.operation === OperationTypeNode.MUTATION && !contextValue.caller.canWrite)
            throw refuse(new ChartlineError("FORBIDDEN", "This token may only read."), 403);
          try {
            if (operation) checkCost(schema, document, operation, request.variables);
          } catch (error) {
            throw refuse(error as ChartlineError, 400);
          }
        },
        async willSendResponse({ operation, errors = [], contextValue }) {
          // Only a valid operation gets this far, so the name is one of the schema's own.
          const field =
            operation?.selectionSet.selections.find((selection) => selection.kind === Kind.FIELD)?.name.value ?? "none";
          const causes = errors.map((error) => error.originalError ?? error);
          const codes = [
            ...new Set(
              causes.map((cause) =>
                cause instanceof ChartlineError
                  ? cause.code
                  : cause instanceof GraphQLError
                    ? String(cause.extensions.code ?? "BAD_REQUEST")
                    : cause.name,
              ),
            ),
          ];
          const ms = performance.now() - started;
          // The answer need not wait for these.
          setImmediate(() => {
            metrics.requests.observe({ field, outcome: codes[0] ?? "OK" }, ms / 1000);
            log[codes.length ? "warn" : "info"](
              { who: contextValue.caller.id, field, codes, ms: Math.round(ms * 10) / 10 },
              "request",
            );
          });
        },
      };
    },
  };
}

export function createApollo(log: Logger, metrics: Metrics): ApolloServer<Context> {
  const quiet = (): void => undefined;
  return new ApolloServer<Context>({
    schema: buildSchema(),
    introspection: true,
    includeStacktraceInErrorResponses: false,
    persistedQueries: false,
    stopOnTerminationSignals: false,
    parseOptions: { maxTokens: LIMITS.queryTokens },
    formatError,
    logger: { debug: quiet, info: quiet, warn: quiet, error: () => log.error("Apollo met an unexpected error") },
    plugins: [
      disabled.ApolloServerPluginCacheControlDisabled(),
      disabled.ApolloServerPluginInlineTraceDisabled(),
      disabled.ApolloServerPluginLandingPageDisabled(),
      disabled.ApolloServerPluginSchemaReportingDisabled(),
      disabled.ApolloServerPluginUsageReportingDisabled(),
      guard(log, metrics),
    ],
  });
}
