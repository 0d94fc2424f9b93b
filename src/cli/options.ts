import { InvalidArgumentError, Option, type Command } from "commander";
import { DEVICE_CHOICES, type DeviceChoice } from "../encoder/device";

export function integer(least: number, most = Infinity): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      `It must be a whole number, ${most < Infinity ? `from ${least} to ${most}` : `at least ${least}`}.`,
    );
  };
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export interface StoreFlags {
  data: string;
  vocabulary?: string[];
}

export const withStore = (command: Command, folder = ".chartline/data"): Command =>
  command
    .addOption(
      new Option("--data <dir>", "the data folder; NEO4J_URI selects Neo4j in place of the store in it")
        .default(folder)
        .env("CHARTLINE_DATA"),
    )
    .addOption(
      new Option("--vocabulary <path>", "a CSV file or OHDSI folder of further concepts; may be repeated")
        .argParser(repeated)
        .env("CHARTLINE_VOCABULARY"),
    );

export interface ModelFlags {
  models?: string;
  device: DeviceChoice;
  processes?: number;
  dayFirst?: boolean;
}

export const withModel = (command: Command): Command =>
  command
    .addOption(
      new Option("--models <dir>", "a model that chartline train wrote, in place of the shipped one").env(
        "CHARTLINE_MODELS",
      ),
    )
    .addOption(
      new Option("--device <device>", "where the model runs")
        .choices(DEVICE_CHOICES)
        .default("auto")
        .env("CHARTLINE_DEVICE"),
    )
    .option("--processes <n>", "inference processes (default: one for each core, and up to 8 on a GPU)", integer(1));

export const withDateOrder = (command: Command): Command =>
  command.option("--day-first", "read 3/4 as the third of April");

export interface InputFlags {
  format?: string;
  encoding?: string;
  delimiter?: string;
  dayFirst?: boolean;
  monthFirst?: boolean;
  patient?: string;
  date?: string;
  idColumn?: string;
  patientColumn?: string;
  textColumn?: string;
  dateColumn?: string;
  typeColumn?: string;
  admissionColumn?: string;
  dischargeColumn?: string;
}

export function withInput(command: Command): Command {
  withDateOrder(command)
    .argument("<path...>", "files or folders, gzipped or not; - is standard input")
    .addOption(new Option("--month-first", "read a date column's 3/4/2022 as March the fourth").conflicts("dayFirst"))
    .option("--format <name>", "jsonl, json, csv, xlsx, txt or xml, in place of the extension (standard input: jsonl)")
    .option("--encoding <name>", "such as windows-1252, where it cannot be told")
    .option("--delimiter <character>", "of a CSV file, where it cannot be told")
    .option("--patient <id>", "whom text, brat and XML files are about")
    .option("--date <date>", "when they were written");
  for (const field of ["id", "patient", "text", "date", "type", "admission", "discharge"])
    command.option(`--${field}-column <header>`, `the column that holds the ${field}`);
  return command;
}

export const OUTPUT_FORMATS = ["table", "json", "csv"] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export const withOutput = (command: Command): Command =>
  command.addOption(new Option("--format <format>", "how to print it").choices(OUTPUT_FORMATS).default("table"));

export interface ServerFlags {
  port: number;
  host: string;
  allowHost?: string[];
  allowOrigin?: string[];
  tlsCert?: string;
  tlsKey?: string;
}

export const withServer = (command: Command): Command =>
  command
    .addOption(
      new Option("--port <n>", "0 takes any free port")
        .argParser(integer(0, 65_535))
        .default(4000)
        .env("CHARTLINE_PORT"),
    )
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option(
      "--allow-host <name>",
      "a name by which clients reach this server, besides localhost; may be repeated",
      repeated,
    )
    .option("--allow-origin <origin>", "a web origin that may call the API; may be repeated", repeated)
    .option("--tls-cert <file>", "serve HTTPS with this PEM certificate")
    .option("--tls-key <file>", "and this key");

export const examples = (command: Command, ...lines: string[]): Command =>
  command.addHelpText("after", `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`);
