import type { Reader } from "../reader";
import { parseI2b2 } from "./i2b2";
import { identify } from "./text";
import { parseTimeMl } from "./timeml";

export const readXml: Reader = async function* (source, run) {
  const xml = await source.whole();
  yield {
    read: () => ({ ...identify(source, run, xml), ...(/<TimeML\b/.test(xml) ? parseTimeMl(xml) : parseI2b2(xml)) }),
  };
};
