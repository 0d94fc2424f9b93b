import { readdirSync } from "node:fs";
import { SHIPPED_MODELS } from "../src/encoder/manifest";
import { chartline, manyNotes, notesFile, parseLines } from "./support/chartline";
import { start } from "./support/processes";
import { describeWith } from "./support/tools";

const withoutConfidence = (value) => JSON.stringify(value, (key, each) => (/confidence/i.test(key) ? undefined : each));

async function onBackend(task, input, env = {}) {
  const args = ["test/support/on-backend.mjs", task, JSON.stringify(input)];
  return JSON.parse((await start(process.execPath, args, { ...env, ORT_DISABLE_TELEMETRY: "1" }).ended).stdout);
}

test("in half precision, a note reads the same alone as in a batch, and finds what int8 does", async () => {
  const sentences = ["Heparin was started on 3/4.", "No fever.", "A rash appeared two days later.", "Mother had gout."];
  const texts = Array.from({ length: 11 }, (_, index) =>
    Array.from({ length: index < 10 ? 1 + (index % 5) : 45 }, (_, at) => sentences[(index + at) % 4]).join(" "),
  );
  const { alone, together } = await onBackend("batches", texts);
  expect(together).toEqual(alone);
  const file = notesFile(texts.map((text, id) => ({ id, patientId: "p", date: "2022-03-20", text })));
  const found = (notes) =>
    notes.map(({ mentions }) => mentions.map(({ start, end, polarity }) => [start, end, polarity]));
  expect(found(alone)).toEqual(found(parseLines((await chartline(["extract", file, "--device", "cpu"])).stdout)));
});

test("a device that cannot be used is an error that says why", async () => {
  const { status, stderr } = await chartline(["extract", notesFile(manyNotes(1)), "--device", "cuda"], {
    CUDA_VISIBLE_DEVICES: "",
  });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/cuda cannot be used: .+\n.*NVIDIA/s)]);
});

describeWith("Chromium")("on a software renderer", () => {
  const env = { VK_ICD_FILENAMES: "/usr/lib/chromium/vk_swiftshader_icd.json", LD_LIBRARY_PATH: "/usr/lib/chromium" };
  const file = () =>
    notesFile([{ id: "n", patientId: "p", date: "2022-03-20", text: "Heparin was started on 3/4. No fever." }]);

  test("WebGPU agrees with the CPU", async () => {
    const labels = async (device) => {
      const { stdout, stderr } = await chartline(["extract", file(), "--device", device], env);
      expect(stderr).toContain(`on ${device}`);
      return withoutConfidence(parseLines(stdout));
    };
    expect(await labels("webgpu")).toBe(await labels("cpu"));
  });

  test("no operator of a GPU's graphs is left on the CPU", async () => {
    const graphs = readdirSync(SHIPPED_MODELS).filter((name) => /(float|half)\.onnx$/.test(name));
    expect(graphs).toHaveLength(4);
    expect(await onBackend("whole", [...graphs, "text.int8.onnx"], env)).toEqual(graphs);
  });

  test("auto says that it chose the CPU", async () =>
    expect((await chartline(["extract", file()], env)).stderr).toContain("on cpu"));
});
