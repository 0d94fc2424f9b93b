import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { csvLine } from "../src/formats/csv-line";
import { NoteFiles } from "../src/formats/read-notes";
import { toBrat } from "../src/formats/writers/brat";
import { toI2b2 } from "../src/formats/writers/i2b2";
import { files, jsonLines, labelled } from "./support/chartline";

async function read(contents, options = {}) {
  const [root, entries] = [files(contents), []];
  for await (const entry of new NoteFiles([root], options))
    entries.push(entry.note ?? { ...entry, where: entry.where.slice(root.length + 1) });
  return entries;
}

const NOTE = { id: "007", patientId: "0042", date: "2022-03-20", text: 'Temp 38°, "stable";\nshe’s on heparin.' };
const QUOTED = `"${NOTE.text.replaceAll('"', '""')}"`;
const CSV = `id,patientId,date,text\n007,0042,2022-03-20,${QUOTED}\n`;

function workbook(rows) {
  const cell = (value, column, row) =>
    `<c r="${"ABCD"[column]}${row + 1}"${typeof value === "number" ? `><v>${value}</v>` : ` t="inlineStr"><is><t xml:space="preserve">${value}</t></is>`}</c>`;
  const sheet = rows
    .map((cells, row) => `<row r="${row + 1}">${cells.map((value, column) => cell(value, column, row)).join("")}</row>`)
    .join("");
  const office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${office}"><sheets><sheet name="Notes" sheetId="1" r:id="a"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="${office}/worksheet" Target="sheet.xml"/></Relationships>`,
    "xl/sheet.xml": `<worksheet><sheetData>${sheet}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

test.each([
  ["plain CSV", "a.csv", CSV],
  ["a BOM", "a.csv", `\uFEFF${CSV}`],
  ["UTF-16", "a.csv", Buffer.from(`\uFEFF${CSV}`, "utf16le")],
  ["Windows-1252", "a.csv", Buffer.from(CSV.replace("’", "\x92"), "latin1")],
  ["gzip", "a.CSV.gz", gzipSync(CSV)],
  [
    "semicolons, CRLF, a title and empty rows",
    "a.csv",
    `Export;;;\r\n;;;\r\nID; Patient ID ;DATE;Text\r\n\r\n007;0042;20.03.2022;${QUOTED}\r\n;;;\r\n`,
  ],
  ["tabs and a date in words", "a.tsv", `id\tpatientId\tdate\ttext\n007\t0042\tMarch 20, 2022\t${QUOTED}`],
  ["OMOP NOTE", "a.csv", `note_id,person_id,note_date,note_datetime,note_text\n007,0042,3/20/22,,${QUOTED}\n`],
  [
    "MIMIC-III's columns",
    "a.csv",
    `ROW_ID,SUBJECT_ID,CHARTDATE,CHARTTIME,ISERROR,TEXT\n007,0042,2022-03-20,,,${QUOTED}\n`,
  ],
  ["MIMIC-IV's columns", "a.csv", `note_id,subject_id,charttime,text\n007,0042,2022-03-20 00:00:00,${QUOTED}\n`],
  [
    "a workbook",
    "a.xlsx",
    workbook([["Export"], ["id", "patientId", "date", "text"], ["007", "0042", 44640, NOTE.text]]),
  ],
  ["JSON Lines", "a.jsonl", `\uFEFF${JSON.stringify({ ...NOTE, unknown: 1 })}\r\n\r\n`],
  ["a JSON array", "a.json", JSON.stringify([NOTE], null, 2)],
  ["one JSON object", "a.json", JSON.stringify(NOTE, null, 2)],
])("%s gives the clean note", async (_, name, content) => expect(await read({ [name]: content })).toEqual([NOTE]));

test("flags name any other columns, and their absence says which", async () => {
  const contents = { "a.csv": "Ref,Who,Body\n1,2,Fever.\n" };
  expect(await read(contents, { columns: { id: "ref", patientId: "who", text: "body" } })).toEqual([
    { id: "1", patientId: "2", text: "Fever." },
  ]);
  expect(await read(contents)).toEqual([{ where: "a.csv", refused: expect.stringContaining("--text-column") }]);
});

test("an ambiguous date is settled by its table or a flag, and is otherwise refused", async () => {
  const table = (...dates) => ({
    "a.csv": `id,patientId,date,text\n${dates.map((date) => `1,2,${date},x\n`).join("")}`,
  });
  expect((await read(table("3/4/2022", "25/4/2022")))[0].date).toBe("2022-04-03");
  expect((await read(table("3/4/2022 2:30 PM"), { dayFirst: false }))[0].date).toBe("2022-03-04T14:30");
  expect(await read(table("3/4/2022"))).toEqual([
    { where: "a.csv, row 2", refused: expect.stringContaining("--day-first") },
  ]);
});

test("a bad record or file is refused alone, with its place", async () => {
  const entries = await read({
    "a.csv":
      'id,patientId,date,text\n1,p,,ok\n2,,,no patient\n3,p,2022-02-30,bad day\n4,p,,one,too many\n5,p,,ok\n6,p,,"unclosed\n',
    "b.jsonl": `{"id":\n[]\n${jsonLines([
      { id: "7", patientId: "p", text: "ok" },
      { id: "8", patientId: "p", text: "x".repeat(1_100_000) },
    ])}`,
    "c.json": '[{"id": "9", "patientId": "p", "text": "ok"}, {"id"',
    "d.pdf": "%PDF",
    "e.jsonl.gz": gzipSync(jsonLines([NOTE])).subarray(0, 30),
  });
  expect(entries.map(({ id, where }) => id ?? where)).toEqual([
    "1",
    "a.csv, row 3",
    "a.csv, row 4",
    "a.csv, row 5",
    "5",
    "a.csv, row 7",
    "b.jsonl, line 1",
    "b.jsonl, line 2",
    "7",
    "b.jsonl, line 4",
    "9",
    "c.json",
    "d.pdf",
    "e.jsonl.gz",
  ]);
});

test("a table longer than one read loses no row, and bytes of another encoding are an error", async () => {
  const rows = Array.from({ length: 3000 }, (_, id) => csvLine([id, "p", `é\n${"x".repeat(1500)}`])).join("");
  expect((await read({ "a.csv": `id,patientId,text\r\n${rows}` })).map(({ id, text }) => [id, text.length])).toEqual(
    Array.from({ length: 3000 }, (_, id) => [`${id}`, 1502]),
  );
  const mixed = Buffer.concat([Buffer.from(`id,patientId,text\r\n${rows}`), Buffer.from("z,p,\xE9 \r\n", "latin1")]);
  expect((await read({ "a.csv": mixed })).at(-1).refused).toContain("--encoding");
});

test("a text file belongs to its patient's folder, and a loose one to nobody else", async () => {
  const [inFolder, loose] = await read({
    "007/2022-03-20 am.txt": "Fever.\r\n",
    "loose.txt": "Rash.",
    ".DS_Store": "x",
  });
  expect(inFolder).toEqual({ id: "007/2022-03-20 am", patientId: "007", date: "2022-03-20", text: "Fever.\r\n" });
  expect(loose.patientId).toBe(loose.id);
});

describe("FHIR", () => {
  const attachment = (text, rest = {}) => ({
    contentType: "text/plain",
    data: Buffer.from(text).toString("base64"),
    ...rest,
  });
  const document = (id, rest = {}, attached = attachment("Fever.")) => ({
    resourceType: "DocumentReference",
    id,
    status: "current",
    subject: { reference: "Patient/p" },
    content: [{ attachment: attached }],
    ...rest,
  });

  test("a note's date is when it was written, and its encounter gives the stay", async () => {
    const context = { encounter: [{ reference: "Encounter/e" }] };
    const notes = await read({
      "DocumentReference.ndjson": jsonLines([
        document("a", { date: "2022-03-09T23:30:00-05:00", context }, attachment("Fever.", { creation: "2022-03-08" })),
        document("b", { date: "2022-03-09T23:30:00-05:00", type: { text: "Consult" } }),
        document("c", { context }),
      ]),
      "Encounter.ndjson": jsonLines([
        { resourceType: "Encounter", id: "e", period: { start: "2022-03-01", end: "2022-03-10" } },
      ]),
    });
    expect(notes).toMatchObject([
      { date: "2022-03-08", admission: "2022-03-01", discharge: "2022-03-10" },
      { date: "2022-03-09T23:30", type: "Consult" },
      { date: "2022-03-10" },
    ]);
  });

  test("only errors and replaced notes are skipped, and a URL is reported", async () => {
    const entries = await read({
      "a.ndjson": jsonLines([
        document("kept", { status: "superseded" }),
        document("old", { status: "superseded" }),
        document("wrong", { status: "entered-in-error" }),
        document("far", {}, { url: "Binary/1" }),
      ]),
      "b.ndjson": jsonLines([
        document("new", { relatesTo: [{ code: "replaces", target: { reference: "DocumentReference/old" } }] }),
      ]),
    });
    expect(entries.map(({ id, skipped, refused }) => id ?? skipped ?? refused)).toEqual([
      "kept",
      "another note replaces it",
      "it was entered in error",
      expect.stringContaining("never fetched"),
      "new",
    ]);
  });

  test("a Bundle's report is read from HTML", async () => {
    const html = attachment("<h1>Findings</h1><p>No effusion &amp; no mass.</p><script>x()</script>", {
      contentType: "text/html",
    });
    const entry = [
      { fullUrl: "urn:uuid:u", resource: { resourceType: "Patient", id: "p" } },
      {
        resource: {
          resourceType: "DiagnosticReport",
          id: "r",
          subject: { reference: "urn:uuid:u" },
          issued: "2022-03-04",
          presentedForm: [html],
        },
      },
    ];
    expect(await read({ "a.json": JSON.stringify({ resourceType: "Bundle", entry }) })).toEqual([
      { id: "r", patientId: "p", date: "2022-03-04", text: "Findings\n\nNo effusion & no mass." },
    ]);
  });
});

test("i2b2 XML may have bare ampersands, and its eight labels merge to three", async () => {
  const types = ["BEFORE", "AFTER", "OVERLAP", "SIMULTANEOUS", "DURING", "BEGUN_BY", "ENDED_BY", "BEFORE_OVERLAP"];
  const xml = `<ClinicalNarrativeTemporalAnnotation><TEXT><![CDATA[\r\nD&C 3/4]]></TEXT><TAGS>
    <EVENT id="E0" start="1" end="4" text="D&C" modality="FACTUAL" polarity="NEG" type="TREATMENT" />
    <TIMEX3 id="T0" start="5" end="8" text="3/4" type="DATE" val="2022-03-04" /><SECTIME id="S0" start="5" end="8" type="ADMISSION" />
    ${types.map((type) => `<TLINK fromID="E0" fromText="D&C" toID="Admission" type="${type}" />`).join("")}</TAGS></ClinicalNarrativeTemporalAnnotation>`;
  const [note] = await read({ "a.xml": xml });
  expect(note).toMatchObject({
    text: "\nD&C 3/4",
    mentions: [{ polarity: "NEGATIVE" }, { section: "ADMISSION", value: "2022-03-04" }],
  });
  expect(note.links.map(({ relation }) => relation)).toEqual([
    "BEFORE",
    "AFTER",
    "OVERLAP",
    "OVERLAP",
    "OVERLAP",
    "AFTER",
    "BEFORE",
    "BEFORE",
  ]);
});

test("TimeML keeps its own labels", async () => {
  const xml = `<TimeML><TEXT>It <EVENT eid="e1">rained</EVENT> on <TIMEX3 tid="t1" type="DATE" value="2022-03-04">Friday</TIMEX3>.</TEXT>
    <MAKEINSTANCE eiid="i1" eventID="e1"/><TLINK eventInstanceID="i1" relatedToTime="t1" relType="IS_INCLUDED"/></TimeML>`;
  expect(await read({ "a.tml": xml })).toMatchObject([
    {
      text: "It rained on Friday.",
      mentions: [{ start: 3, end: 9 }, { start: 13 }],
      links: [{ from: "e1", to: "t1", relation: "IS_INCLUDED" }],
    },
  ]);
});

describe("of any text", () => {
  const texts = fc
    .array(fc.constantFrom("a", " ", ",", ";", '"', "\n", "\r\n", "\t", "é", "😀", "<b>", "&amp;", "]]>", "\\"), {
      maxLength: 12,
    })
    .map((parts) => `x${parts.join("")}y`);
  const check = (property, values = texts) => fc.assert(fc.asyncProperty(values, property), { seed: 8, numRuns: 40 });

  test("tables, JSON, FHIR and text files give it back unchanged", () =>
    check(async (text) => {
      const note = { id: "1", patientId: "p", text };
      const fhir = {
        resourceType: "DocumentReference",
        id: "1",
        subject: { reference: "Patient/p" },
        content: [{ attachment: { data: Buffer.from(text).toString("base64") } }],
      };
      const entries = await read({
        "a.csv": csvLine(Object.keys(note)) + csvLine(Object.values(note)),
        "a.jsonl": jsonLines([note, fhir]),
        "a.json": JSON.stringify([note]),
        "a.txt": text,
      });
      expect(entries.map((entry) => entry.text)).toEqual(Array(5).fill(text));
    }));

  test("brat and i2b2 exports read back with the same spans and links", () =>
    check(async (text) => {
      const plain = labelled("n", "p", "", "{E|P #e neg began:t} {T|DATE #t admission =2022-03-04}");
      const [event, time] = [
        { ...plain.mentions[0], start: 0, end: text.length },
        { ...plain.mentions[1], start: text.length + 1, end: text.length + 2 },
      ];
      const note = { ...plain, text: `${text} T`, mentions: [event, time] };
      const entries = await read({ "a.txt": note.text, "a.ann": toBrat(note), "b.xml": toI2b2(note) });
      const expected = {
        text: note.text,
        mentions: [
          { start: 0, end: event.end, polarity: "NEGATIVE" },
          { start: time.start, value: "2022-03-04", section: "ADMISSION" },
        ],
        links: [{ detail: "BEGUN_BY" }],
      };
      expect(entries).toMatchObject([expected, expected]);
    }));

  test("any bytes under any extension are read or refused, never a crash", () =>
    check(
      async (bytes) => {
        const names = ["a.csv", "a.json", "a.jsonl", "a.xlsx", "a.xml", "a.csv.gz", "b.txt", "b.ann"];
        for (const entry of await read(Object.fromEntries(names.map((name) => [name, bytes]))))
          expect(entry.refused ?? entry.text).toMatch(/\S/);
      },
      fc.uint8Array({ minLength: 1, maxLength: 40 }),
    ));
});

test("a cell that a spreadsheet would run stays text", () =>
  expect(csvLine(["=1+1", "@a\nb", -3])).toBe(`"'=1+1","'@a\nb",-3\r\n`));

test("a path that does not exist is an error before anything is read", () =>
  expect(() => new NoteFiles([join(files({}), "none.csv")])).toThrow(/no file or folder/));
