import type { Reader } from "../reader";
import { parseI2b2 } from "./i2b2";
import { identify } from "./text";
import { parseTimeMl } from "./timeml";

export const readXml: Reader = async function* (source, { options }) {
  const xml = await source.whole();
  yield {
    read: () => ({ ...identify(source, options), ...(/<TimeML\b/.test(xml) ? parseTimeMl(xml) : parseI2b2(xml)) }),
  };
};
