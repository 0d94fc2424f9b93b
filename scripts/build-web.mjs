// Bundles the page and GraphiQL with all that they need, since hospitals are offline.
import { build } from "esbuild";

await build({
  entryPoints: { index: "web/index.html", graphiql: "web/graphiql.html" },
  loader: { ".html": "copy" },
  outdir: "dist/web",
});
await build({
  entryPoints: ["web/src/main.tsx", "web/src/graphiql.tsx"],
  outdir: "dist/web",
  bundle: true,
  minify: true,
  target: "es2022",
  jsx: "automatic",
  legalComments: "linked",
  define: { "process.env.NODE_ENV": '"production"' },
  logLevel: "error",
});
