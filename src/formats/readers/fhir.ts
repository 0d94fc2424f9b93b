import { convert } from "html-to-text";
import { obtain, unique } from "../../note/collections";
import { badInput } from "../../note/errors";
import { decoderFor } from "../decode";
import { jsonValues } from "../json-values";
import { Skipped, type RawRecord, type Run } from "../reader";

interface Period {
  start?: string;
  end?: string;
}

interface Reference {
  reference?: string;
  identifier?: { value?: string };
}

interface Attachment {
  contentType?: string;
  data?: string;
  url?: string;
  creation?: string;
}

interface Concept {
  text?: string;
  coding?: { display?: string }[];
}

/** The parts of FHIR R4 that are read. */
export interface Resource {
  resourceType: string;
  id?: string;
  /** Its address inside a Bundle, by which others may refer to it. */
  fullUrl?: string;
  entry?: { fullUrl?: string; resource?: unknown }[];
  status?: string;
  docStatus?: string;
  subject?: Reference;
  type?: Concept;
  code?: Concept;
  date?: string;
  issued?: string;
  effectiveDateTime?: string;
  effectivePeriod?: Period;
  period?: Period;
  encounter?: Reference;
  context?: { encounter?: Reference[]; period?: Period };
  content?: { attachment?: Attachment }[];
  presentedForm?: Attachment[];
  relatesTo?: { code?: string; target?: Reference }[];
}

const HTML = {
  wordwrap: false as const,
  limits: { maxDepth: 500 },
  selectors: [
    { selector: "a", options: { ignoreHref: true } },
    { selector: "img", format: "skip" },
    { selector: "tr", format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
    ...["td", "th"].map((selector) => ({ selector, format: "inlineSurround", options: { suffix: " " } })),
    ...["h1", "h2", "h3", "h4", "h5", "h6"].map((selector) => ({ selector, options: { uppercase: false } })),
  ],
};

export const isResource = (value: unknown): value is Resource =>
  typeof (value as Resource | null)?.resourceType === "string";
const list = <T>(items: T[] | undefined): T[] => (Array.isArray(items) ? items.filter(Boolean) : []);

export const resourcesIn = (resource: Resource): Resource[] =>
  resource.resourceType === "Bundle"
    ? list(resource.entry).flatMap(({ fullUrl, resource: inner }) =>
        isResource(inner) ? resourcesIn({ ...inner, fullUrl }) : [],
      )
    : [resource];

/** Patient/12, https://host/Patient/12/_history/3 and urn:uuid:12 all name 12. */
const idIn = (address: string | undefined): string | undefined =>
  typeof address === "string"
    ? address
        .replace(/\/_history\/.*/, "")
        .split(/[/:|=]/)
        .at(-1)
    : undefined;

const inError = ({ status, docStatus }: Resource): boolean =>
  status === "entered-in-error" || docStatus === "entered-in-error";

function decoded({ data = "", contentType = "" }: Attachment): string {
  if (/[^\w+/=\s-]/.test(data)) throw badInput("its attachment is not base64");
  const bytes = Buffer.from(data, "base64");
  const text = decoderFor(bytes, /charset="?([\w-]+)/i.exec(contentType)?.[1]).decode(bytes, { stream: true });
  return /html/i.test(contentType) ? convert(text, HTML) : text;
}

const attachmentsOf = ({ presentedForm, content }: Resource): Attachment[] => [
  ...list(presentedForm),
  ...list(content).flatMap(({ attachment }) => attachment ?? []),
];

/** Plain text and HTML are forms of one document, but several of one type are its pages. */
const readable = (attachments: Attachment[]): Attachment[] =>
  [/^text\/plain|^$/i, /html/i]
    .map((type) => attachments.filter(({ data, contentType = "" }) => data && type.test(contentType)))
    .find(({ length }) => length) ?? [];

function textOf(attachments: Attachment[]): { text: string; creation?: string } {
  const [pages, [{ url, contentType, data }]] = [readable(attachments), attachments];
  if (pages.length) return { text: unique(pages.map(decoded)).join("\n\n"), creation: pages[0].creation };
  if (data) throw badInput(`its attachment is ${contentType}, not plain text or HTML`);
  throw badInput(
    url ? "its attachment is only a URL, which is never fetched; export it inline" : "its attachment is empty",
  );
}

/** What a run's resources say about each other: encounters' periods, patients' ids, and which notes are replaced. */
export class FhirExport {
  private static readonly byRun = new WeakMap<Run, Promise<FhirExport>>();
  private readonly periods = new Map<string | undefined, Period | undefined>();
  private readonly patients = new Map<string | undefined, string | undefined>();
  private readonly replaced = new Set<string | undefined>();

  /** Reads ahead through all of the run's JSON files, once. */
  static of(run: Run): Promise<FhirExport> {
    return obtain(FhirExport.byRun, run, async () => {
      const fhir = new FhirExport();
      for (const source of run.sources.filter(({ format, isFile }) => isFile && format.includes("json"))) {
        try {
          for await (const { value } of jsonValues(source.again()))
            if (isResource(value)) for (const resource of resourcesIn(value)) fhir.learn(resource);
        } catch {
          // Reported when the file's own turn comes.
        }
      }
      return fhir;
    });
  }

  learn(resource: Resource): Resource {
    for (const name of [resource.id, idIn(resource.fullUrl)].filter(Boolean)) {
      if (resource.resourceType === "Encounter") this.periods.set(name, resource.period);
      if (resource.resourceType === "Patient" && resource.fullUrl) this.patients.set(name, resource.id);
    }
    const stands = !inError(resource) && readable(attachmentsOf(resource)).length > 0;
    const targets = list(resource.relatesTo).filter(
      ({ code, target }) => stands && code === "replaces" && idIn(target?.reference) !== resource.id,
    );
    for (const { target } of targets) this.replaced.add(idIn(target?.reference) ?? "");
    return resource;
  }

  records(resource: Resource, place: string): RawRecord[] {
    const isNote = resource.resourceType === "DocumentReference" || resource.resourceType === "DiagnosticReport";
    return isNote
      ? [
          {
            place: `${place}, ${resource.resourceType} ${resource.id ?? "with no id"}`,
            read: () => this.note(resource),
          },
        ]
      : [];
  }

  private note(resource: Resource): object {
    const { resourceType, context, subject } = resource;
    const isReport = resourceType === "DiagnosticReport";
    const id = resource.id ?? idIn(resource.fullUrl);
    if (inError(resource)) return new Skipped("it was entered in error");
    if (!isReport && [id, idIn(resource.fullUrl)].some((name) => this.replaced.has(name)))
      return new Skipped("another note replaces it");
    const attachments = attachmentsOf(resource);
    if (subject?.reference?.startsWith("#"))
      throw badInput("its patient is a contained resource, which has no id outside this note");
    if (!attachments.length && isReport) return new Skipped("it is a report with no text");
    if (!attachments.length) throw badInput("it has no attachment");
    const { text, creation } = textOf(attachments);
    const period =
      this.periods.get(idIn((resource.encounter ?? list(context?.encounter)[0])?.reference)) ?? context?.period;
    const written =
      creation ?? resource.date ?? resource.issued ?? resource.effectiveDateTime ?? resource.effectivePeriod?.end;
    const [patient, kind] = [idIn(subject?.reference) ?? subject?.identifier?.value, resource.type ?? resource.code];
    return {
      // Servers that number their resources do so for each type apart.
      id: isReport && /^\d+$/.test(id ?? "") ? `${resourceType}/${id}` : id,
      patientId: this.patients.get(patient) ?? patient,
      text,
      date: written ?? period?.end ?? period?.start,
      type: kind?.text ?? list(kind?.coding)[0]?.display,
      admission: period?.start,
      discharge: period?.end,
    };
  }
}
