import type { Backend, DeviceChoice } from "../encoder/device";
import { readManifest, type Manifest } from "../encoder/manifest";
import type { Network } from "../encoder/network";
import { openNetwork } from "../encoder/open-network";
import { WordTokenizer } from "../encoder/tokenizer";
import { DirectClassifier } from "./direct/classifier";

/** Everything that was learned from a corpus. */
export interface Model {
  manifest: Manifest;
  tokenizer: WordTokenizer;
  network: Network;
  direct: DirectClassifier;
}

export async function loadModel(folder: string, device: DeviceChoice | Backend): Promise<Model> {
  const manifest = readManifest(folder);
  return {
    manifest,
    tokenizer: new WordTokenizer(folder),
    network: await openNetwork(folder, device),
    direct: DirectClassifier.load(folder),
  };
}
