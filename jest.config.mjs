const jsc = {
  target: "es2022",
  parser: { syntax: "typescript", decorators: true },
  transform: { legacyDecorator: true, useDefineForClassFields: false },
};

export default {
  roots: ["test"],
  transform: { "\\.ts$": ["@swc/jest", { jsc }] },
  moduleNameMapper: { "^(\\.{1,2}/.*)(store|queue)\\.js$": "$1$2" },
  globalSetup: "./test/support/setup.ts",
  globalTeardown: "./test/support/teardown.ts",
  // The test files share one Neo4j, and each starts processes that use every core.
  maxWorkers: 1,
  testTimeout: 180_000,
};
