import { allRecords } from "../../query/catalogue";
import { announce, windowFor } from "../input";
import { using } from "../open";
import type { ModelFlags, StoreFlags } from "../options";
import { rewrite } from "../rewrite";

export async function run(flags: StoreFlags & ModelFlags & { all?: boolean }): Promise<void> {
  await using(flags, "existing", async (chartline, audit) => {
    const [extractor, ingestor, { notes }] = [
      await chartline.extractor(),
      await chartline.ingestor(),
      await chartline.store.count(),
    ];
    announce(extractor);
    await rewrite(
      allRecords(chartline),
      { window: windowFor(extractor), total: notes, action: "reextract", audit },
      async (record) =>
        flags.all || record.model !== extractor.readiness.model
          ? ingestor.reextract(record)
          : { noteId: record.note.id, status: "UNCHANGED" },
    );
    await chartline.charts.views.refresh();
  });
}
