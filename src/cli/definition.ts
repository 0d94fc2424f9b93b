import { findSources } from "../formats/find-sources";
import { badInput, messageOf } from "../note/errors";

export async function readDefinition(path: string): Promise<object> {
  const text = await findSources([path], {})[0].whole();
  try {
    return JSON.parse(text) as object;
  } catch (error) {
    throw badInput(`${path} is not valid JSON: ${messageOf(error)}`);
  }
}
