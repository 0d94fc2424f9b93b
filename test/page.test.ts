import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { files, labelled, serve, TOKEN } from "./support/chartline";
import { describeWith } from "./support/tools";

describeWith("Chromium")("the page", () => {
  let server, browser, page, faults;
  beforeAll(async () => {
    server = await serve({ command: "demo" });
    browser = await chromium.launch({ executablePath: "/usr/bin/chromium", args: ["--disable-gpu", "--disable-quic"] });
  });
  afterAll(() => Promise.all([browser.close(), server.stop()]));

  beforeEach(async () => {
    faults = [];
    page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    page.on(
      "request",
      (request) =>
        /^(data|blob):/.test(request.url()) || request.url().startsWith(server.url) || faults.push(request.url()),
    );
    page.setDefaultTimeout(30_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    await page.goto(`${server.url}/#token=${TOKEN}`);
  });
  afterEach(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });

  const link = (name) => page.getByRole("link", { name, exact: true }).click();
  const button = (name) => page.getByRole("button", { name }).first();
  const event = (name) => page.locator("button.event", { hasText: name }).first();
  const shows = async (selector, text) =>
    expect(await page.locator(selector, { hasText: text }).filter({ visible: true }).first().innerText()).toMatch(text);

  test("the link signs in and leaves the address, and a wrong token is asked for again", async () => {
    await shows("nav a", /demo-hit/);
    expect(page.url()).not.toContain(TOKEN);
    await page.goto(`${server.url}/index.html#token=wrong`);
    await shows("[role=alert]", /not accepted/);
  });

  test("selecting on the timeline or by keyboard highlights the words in the note", async () => {
    await link("demo-hit");
    await shows(".undated", /hypertension/);
    await page.locator(".vis-item.vis-point", { hasText: "Thrombocytopenia" }).click();
    await shows(".note mark", /^Thrombocytopenia$/);
    await page.getByLabel("Term").fill("hep");
    await page.locator("datalist option[value=heparin]").waitFor({ state: "attached" });
    await page.keyboard.type("arin\n");
    await shows("[role=status]", /begun before heparin/);
    await event("gout").press("Enter");
    await shows(".note mark", /^gout$/);
    await page.getByLabel("Term").fill("heprin");
    await page.keyboard.press("Enter");
    await shows("[role=status]", /Did you mean heparin/);
  });

  test("a pasted note stays text, and a reviewer can correct its order", async () => {
    await link("Add notes");
    await page.getByLabel("Patient", { exact: true }).fill("<i>new</i>");
    await page
      .getByRole("textbox", { name: "Note" })
      .fill('She got heparin and then developed a rash.\n<img src="x" onerror="alert(1)"> <script>alert(2)</script>');
    await button("Read this note").click();
    await event("heparin").click();
    await shows(".note", /<script>alert\(2\)<\/script>/);
    expect(await page.locator("main img, main script, main i").count()).toBe(0);
    await button("Compare heparin with rash").click();
    await shows(".comparison h3", /heparin began before rash/);
    await page.locator(".comparison").getByLabel("Relabel").first().selectOption("AFTER");
    await shows(".comparison h3", /heparin began after rash/);
  });

  test("a file shows its progress and its refusals", async () => {
    await link("Add notes");
    await page
      .locator("input[type=file]")
      .setInputFiles(`${files({ "a.csv": "id,patientId,text\nf1,filed,Fever.\nf2,,Rash.\n" })}/a.csv`);
    await shows("[role=status]", /1 stored, 0 unchanged and 1 refused/);
    await shows("[role=alert]", /row 3: patientId/);
  });

  test("a cohort shows attrition, verdicts and evidence, and downloads as CSV", async () => {
    await link("Cohort");
    await page.locator("[name=exposure]").fill("heparin");
    await page.locator("[name=outcome]").fill("thrombocytopenia");
    await page.locator("[name=minDays]").fill("5");
    await button("Find patients").click();
    await shows(".attrition", /Gap within the limits\s*1/);
    await shows(".member", /demo-hit.*Heparin drip started/s);
    await button(/1 undetermined/).click();
    await shows(".member", /demo-unclear.*order unknown/s);
    const [download] = await Promise.all([page.waitForEvent("download"), button("Download CSV").click()]);
    expect(readFileSync(await download.path(), "utf8")).toMatch(/demo-hit,INCLUDED.*demo-rash,EXCLUDED,NOT_EXPOSED/s);
  });

  test("a chart of 1,000 notes opens at its end, with HTML in a name kept as text", async () => {
    const notes = Array.from({ length: 1000 }, (_, index) => {
      const date = new Date(Date.UTC(2000, 0, 1 + 7 * index)).toISOString().slice(0, 10);
      const { text, mentions, links } = labelled("n", "p", date, `{<b>CBC</b>|T #e at:t} {${date}|DATE #t}`);
      return {
        id: `long-${index}`,
        patientId: "long",
        date,
        text,
        mentions: mentions.map(({ id, kind, type, start, end, polarity, modality }) => ({
          id,
          kind,
          type,
          start,
          end,
          polarity,
          modality,
        })),
        links: links.map(({ from, to, relation }) => ({ from, to, relation })),
      };
    });
    await server.ingest(notes);
    await page.goto(`${server.url}/#patient=long`);
    await shows(".vis-item", /<b>CBC<\/b>/);
    await button("All").click();
    await shows(".timeline", /150 of \d+ drawn/);
  });

  test("GraphiQL has the three questions ready", async () => {
    await link("GraphiQL");
    await page.getByRole("button", { name: /Execute query/ }).click();
    await shows(".result-window", /gout/);
    await shows(".graphiql-tabs", /BeforeHeparin.*Timeline.*SuspectedHit/s);
  });
});
