import { buildClientSchema, getIntrospectionQuery, getNamedType, isObjectType } from "graphql";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import * as http from "node:http";
import * as https from "node:https";
import { join } from "node:path";
import { LIMITS } from "../src/note/limits";
import { folder, manyNotes, parseLines, serve, TOKEN } from "./support/chartline";
import { start, until } from "./support/processes";
import { describeWith } from "./support/tools";

const READER = "a-token-that-may-only-read";
const MARKER = "zebrafinchitis";

let server, schema;
beforeAll(async () => {
  // Every refusal below must fit in this heap.
  server = await serve({
    data: join(folder(), "data"),
    env: { CHARTLINE_READ_TOKEN: READER, NODE_OPTIONS: "--max-old-space-size=256" },
  });
  schema = buildClientSchema(await server.ask(getIntrospectionQuery()));
  await server.ingest(manyNotes(1));
});
afterAll(() => server.stop());

const codeOf = async (reply) => (await (await reply).json()).errors?.[0].extensions.code;

/** A valid operation on one root field, with a made-up value for each required argument. */
function operation(kind, field) {
  const sample = (type) => {
    const named = getNamedType(type);
    const required = Object.values(named.getFields?.() ?? {}).filter((each) => `${each.type}`.endsWith("!"));
    return (
      named.getValues?.()[0].name ??
      (named.getFields ? `{ ${required.map((each) => `${each.name}: ${sample(each.type)}`).join(" ")} }` : '"n0"')
    );
  };
  const args = field.args
    .filter(({ type }) => `${type}`.endsWith("!"))
    .map(({ name, type }) => `${name}: ${sample(type)}`);
  return `${kind} { ${field.name}${args.length ? `(${args})` : ""} ${isObjectType(getNamedType(field.type)) ? "{ __typename }" : ""} }`;
}

test("every root field refuses a caller without a token, and every mutation one who may only read", async () => {
  for (const [kind, root] of [
    ["query", schema.getQueryType()],
    ["mutation", schema.getMutationType()],
  ]) {
    for (const field of Object.values(root.getFields())) {
      for (const token of ["", "wrong", TOKEN.slice(0, -1)])
        expect(await codeOf(server.post(operation(kind, field), {}, token))).toBe("UNAUTHENTICATED");
      expect((await server.post(operation(kind, field), {}, READER)).status).toBe(kind === "query" ? 200 : 403);
    }
  }
  expect((await fetch(`${server.url}/metrics`)).status).toBe(401);
});

test("it answers only to its own name, shares nothing with other origins, and lets nothing be cached", async () => {
  const [foreign] = await once(http.get(server.url, { headers: { host: "other.example" } }), "response");
  expect(foreign.resume().statusCode).toBe(403);
  const { headers } = await fetch(server.url, { headers: { origin: "https://other.example" } });
  expect([headers.get("access-control-allow-origin"), headers.get("cache-control")]).toEqual([null, "no-store"]);
  expect(headers.get("content-security-policy")).toMatch(/^default-src 'none';script-src 'self';style-src 'self';/);
  expect((await server.post("{ __typename }")).headers.get("cache-control")).toBe("no-store");
  expect(server.url).toContain("127.0.0.1");
});

test("TLS and one other origin can be set", async () => {
  const [key, cert] = ["key", "cert"].map((name) => join(folder(), name));
  execFileSync(
    "openssl",
    [
      ..."req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1".split(" "),
      "-keyout",
      key,
      "-out",
      cert,
    ],
    { stdio: "ignore" },
  );
  const secure = await serve({ args: ["--tls-key", key, "--tls-cert", cert, "--allow-origin", "https://app.example"] });
  const [reply] = await once(
    https
      .request(`${secure.url}/graphql`, {
        method: "OPTIONS",
        ca: readFileSync(cert),
        headers: { origin: "https://app.example" },
      })
      .end(),
    "response",
  );
  expect(reply.resume().headers["access-control-allow-origin"]).toBe("https://app.example");
  await secure.stop();
});

test("no text, term or token reaches a log, the audit log names who touched whom, and deletion leaves no byte", async () => {
  await server.ingest([
    { id: "secret", patientId: "watched", text: `She has ${MARKER}.` },
    { id: "bad", patientId: "watched", date: MARKER, text: MARKER },
  ]);
  await server.post(
    `query ${MARKER} { ${MARKER}: patient(id: "watched") { before(term: "${MARKER}", after: "${MARKER}") { totalCount } } }`,
    {},
    READER,
  );
  for (const query of [
    `{ ${MARKER} }`,
    `{ "${MARKER}`,
    `{ cohort(input: { exposure: ["${MARKER}x"], outcome: ["a"] }) { __typename } }`,
  ])
    await server.post(query);
  await server.post("query ($id: ID!) { note(id: $id) { id } }", { id: { MARKER } });
  await fetch(`${server.url}/graphql?${MARKER}`, {
    method: "POST",
    headers: { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" },
    body: `{${MARKER}`,
  });
  const metrics = await (
    await fetch(`${server.url}/metrics`, { headers: { authorization: `Bearer ${READER}` } })
  ).text();
  expect(metrics).toMatch(/chartline_notes_total\{status="STORED"\} 2/);

  const everything = () =>
    readdirSync(server.data)
      .map((name) => readFileSync(join(server.data, name), "latin1"))
      .join("");
  expect(everything()).toContain(MARKER);
  await server.ask('mutation { deletePatient(id: "watched") }');
  await until(() => /"level":"info".*"field":"deletePatient".*"msg":"request"/.test(server.run.stderr));
  for (const secret of [MARKER, TOKEN, READER])
    expect(server.run.stderr + server.run.stdout + metrics + everything()).not.toContain(secret);
  const audit = parseLines(readFileSync(join(server.data, "audit.log"), "utf8")).filter(({ patients }) =>
    patients.includes("watched"),
  );
  expect(audit.map(({ who, action }) => `${who} ${action}`)).toEqual([
    "token:write-1 ingestNotes",
    "token:read-1 patient",
    "token:write-1 deletePatient",
  ]);
});

test("data files are private to their owner", () => {
  for (const path of ["", ...readdirSync(server.data)]) expect(statSync(join(server.data, path)).mode & 0o077).toBe(0);
});

describe("past a limit comes a clear refusal", () => {
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join(" ");
  const NOTES = "mutation ($notes: [NoteInput!]!) { ingestNotes(notes: $notes) { status } }";
  const doubling = `${times(40, (level) => `fragment f${level} on Query { ...f${level + 1} ... on Query { ...f${level + 1} } }`)} fragment f40 on Query { __typename }`;

  test.each([
    ["a page", '{ patient(id: "p0") { timeline(first: 1001) { totalCount } } }', {}],
    [
      "aliases",
      `{ patient(id: "p0") { ${times(100, (index) => `a${index}: timeline(first: 1000) { ...page }`)} } } fragment page on OccurrenceConnection { nodes { id name } }`,
      {},
    ],
    [
      "fragments",
      `{ ${times(60, (index) => `a${index}: patient(id: "p0") { ...chart }`)} } fragment chart on Patient { timeline(first: 1000) { nodes { id name type } } }`,
      {},
    ],
    [
      "cohorts",
      `{ ${times(11, (index) => `a${index}: cohort(input: { exposure: ["heparin"], outcome: ["rash"] }) { __typename }`)} }`,
      {},
    ],
    ["a batch", NOTES, { notes: manyNotes(LIMITS.batchNotes + 1) }],
    ["a body", NOTES, { notes: [{ id: "a", patientId: "b", text: "x".repeat(LIMITS.bodyBytes) }] }],
  ])("%s", async (_, query, variables) => expect(await codeOf(server.post(query, variables))).toBe("LIMIT"));

  test("a query that passed once is costed again when its variables change", async () => {
    const query = `query ($first: Int, $skip: Boolean!) { patient(id: "p0") @skip(if: $skip) {
      ${times(40, (index) => `a${index}: timeline(first: $first) { nodes { id name evidence { quote noteId start end } } }`)} } }`;
    const codes = [];
    for (const [first, skip] of [
      [1, false],
      [LIMITS.pageSize, false],
      [LIMITS.pageSize, true],
      [LIMITS.pageSize, false],
      ["x", true],
    ])
      codes.push(await codeOf(server.post(query, { first, skip })));
    expect(codes).toEqual([undefined, "LIMIT", undefined, "LIMIT", "BAD_INPUT"]);
  });

  test("a long, doubling or deep query", async () => {
    expect(await codeOf(server.post(`{ ...f0 } ${doubling}`))).toBe("GRAPHQL_VALIDATION_FAILED");
    expect(await codeOf(server.post(`{ ${"a { ".repeat(100_000)}`))).toBe("GRAPHQL_PARSE_FAILED");
    expect(
      await codeOf(server.post(`{ __schema { types { ${"fields { type { ".repeat(9)} name ${"} } ".repeat(9)} } } }`)),
    ).toBe("GRAPHQL_VALIDATION_FAILED");
  });

  test("no other query can be deep, since no type contains itself", () => {
    const depth = (type) =>
      isObjectType(type)
        ? 1 + Math.max(...Object.values(type.getFields()).map((field) => depth(getNamedType(field.type))))
        : 0;
    expect(depth(schema.getQueryType())).toBe(8);
  });

  test("a note", async () => {
    const [{ status, message }] = await server.ingest([
      { id: "big", patientId: "p", text: "é".repeat(LIMITS.noteBytes / 2 + 1) },
    ]);
    expect([status, message]).toEqual(["REFUSED", expect.stringContaining("1 MB")]);
  });

  test("work waiting", async () => {
    const busy = await serve({ args: ["--processes", "1"] });
    const submit = (batch) =>
      busy.post(NOTES.replace("ingestNotes", "submitNotes").replace("status", "id"), {
        notes: manyNotes(LIMITS.batchNotes).map((note) => ({
          ...note,
          id: `${batch}${note.id}`,
          text: note.text.repeat(4),
        })),
      });
    const codes = [];
    for (let batch = 0; batch <= LIMITS.waitingNotes / LIMITS.batchNotes; batch++)
      codes.push(await codeOf(submit(batch)));
    await busy.stop("SIGKILL");
    expect([codes[0], codes.at(-1)]).toEqual([undefined, "LIMIT"]);
  });
});

describeWith("Namespace")("with no network but loopback", () => {
  test("the demo runs, and never tries to reach anything else", async () => {
    const out = join(folder(), "out");
    const script = `ip link set lo up
      node dist/cli/main.js demo --port 4000 --data ${folder()} > ${out} & demo=$!
      until grep -q "is ready" ${out}; do kill -0 $demo || exit 1; sleep 0.1; done
      curl -s 127.0.0.1:4000/graphql -H "authorization: Bearer t" --json '{"query": "{ patients { nodes { id } } }"}'; echo
      kill $demo; wait $demo; nstat -asz IpOutNoRoutes Ip6OutNoRoutes UdpOutDatagrams TcpActiveOpens`;
    const { stdout } = await start("unshare", ["--map-root-user", "--net", "bash", "-c", script], {
      CHARTLINE_TOKEN: "t",
      no_proxy: "*",
    }).ended;
    expect(stdout).toContain("demo-hit");
    // The one connection is the query above.
    expect(
      Object.fromEntries([...stdout.matchAll(/^(\w+) +(\d+)/gm)].map(([, name, count]) => [name, Number(count)])),
    ).toMatchObject({ IpOutNoRoutes: 0, UdpOutDatagrams: 0, TcpActiveOpens: 1 });
  });
});
