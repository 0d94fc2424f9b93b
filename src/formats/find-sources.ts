import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { badInput } from "../note/errors";
import type { ReadOptions } from "./reader";
import { Source, STANDARD_INPUT } from "./source";

/** A file's extension and name, with any .gz taken off. */
function split(name: string): { stem: string; extension: string; gzip: boolean } {
  const [, stem, extension = "", gzip] = /^(.*?)(?:\.(?!gz$)([^.]+))?(\.gz)?$/is.exec(name)!;
  return { stem, extension: extension.toLowerCase(), gzip: gzip !== undefined };
}

/** Lists the files under some paths, in a fixed order. Hidden files and spreadsheet lock files are passed over. */
export function findSources(paths: readonly string[], { format, encoding }: ReadOptions): Source[] {
  const [sources, entered] = [[] as Source[], new Set<string>()];
  const visit = (path: string, below: string[] | undefined): void => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats && !below) throw badInput(`There is no file or folder at ${path}.`);
    if (stats?.isDirectory()) {
      if (entered.size === entered.add(realpathSync(path)).size) return;
      for (const name of readdirSync(path).sort())
        if (!/^(\.|~\$|(thumbs\.db|desktop\.ini|__macosx)$)/i.test(name))
          visit(join(path, name), [...(below ?? []), name]);
      return;
    }
    const { stem, extension, gzip } = split(basename(path));
    const partner = (other: string): string => join(dirname(path), `${stem}.${other}`);
    // A brat document is two files, read through its text.
    if (extension === "ann")
      return void (below ?? (paths.includes(partner("txt")) || visit(partner("txt"), undefined)));
    const found = extension === "txt" && existsSync(partner("ann")) ? "brat" : extension || "txt";
    const folders = below && below.length > 1 ? below.slice(0, -1) : [basename(dirname(resolve(path)))];
    const patientFolder = below && below.length > 1 ? below[0] : undefined;
    sources.push(
      new Source(path, format ?? found, {
        gzip,
        encoding,
        patientFolder,
        name: [...folders, stem].join("/"),
        size: stats?.isFile() === false ? undefined : (stats?.size ?? 0),
      }),
    );
  };
  for (const path of paths) {
    if (path !== STANDARD_INPUT) visit(path, undefined);
    else
      sources.push(
        new Source(path, split(`.${format ?? "jsonl"}`).extension, {
          gzip: /\.gz$/.test(format ?? ""),
          encoding,
          name: "stdin",
        }),
      );
  }
  return sources;
}

/** Compressed formats are refused, since a small upload could unpack to more than a server can hold. */
export function uploadedSource(fileName: string, content: Buffer): Source {
  const { stem, extension, gzip } = split(fileName);
  if (gzip || extension === "xlsx")
    throw badInput("Load gzip and xlsx files with chartline ingest, or save this one as CSV.");
  return new Source(fileName, extension || "txt", { gzip, content, size: content.length, name: stem });
}
