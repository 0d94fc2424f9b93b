import { readBackup } from "../../formats/backup";
import { findSources } from "../../formats/find-sources";
import { restorer } from "../../ingest/ingestor";
import { checkFormat } from "../../store/store";
import { using } from "../open";
import type { StoreFlags } from "../options";
import { rewrite } from "../rewrite";

export async function run(file: string, flags: StoreFlags): Promise<void> {
  const [source] = findSources([file], {});
  await using(flags, "create", async (chartline, audit) => {
    await rewrite(
      readBackup(source, checkFormat),
      { window: 256, action: "restore", audit },
      restorer(chartline.store),
    );
    await chartline.charts.views.refresh();
  });
}
