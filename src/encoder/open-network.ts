import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { ChartlineError, messageOf } from "../note/errors";
import { CPU, type Backend, type Device, type DeviceChoice } from "./device";
import { Network } from "./network";

const ADVICE: Record<Device, string> = {
  cpu: "Check that the model was written by this version of Chartline",
  cuda: "It needs an NVIDIA card, CUDA, cuDNN and the provider from ONNXRUNTIME_NODE_INSTALL=cuda12 npm rebuild onnxruntime-node",
  webgpu: "It needs a graphics card with a Vulkan, Metal or Direct3D driver",
};

const CARD_FILES = ["/dev/nvidiactl", "/dev/dri", "/dev/dxg"];
const [SHORT_PROBE, LONG_PROBE] = [30, 250].map((length) =>
  Array.from({ length }, (_, position) => [1000 + position, position, 0, 0, 0]).flat(),
);
const PROBES_AT_ONCE = 8;
/** Rounding to half precision moves a state by a hundredth or two, and a faulty kernel by tenths. */
const TOLERANCE = 0.05;

async function checkAgainstCpu(folder: string, gpu: Network): Promise<void> {
  const found = (await gpu.text(SHORT_PROBE)).states.data;
  const cpu = await Network.open(folder, { device: "cpu", precision: "float" });
  const expected = (await cpu.text(SHORT_PROBE)).states.data;
  await cpu.graphs.close();
  if (!expected.every((value, at) => Math.abs(value - found[at]) < TOLERANCE))
    throw new Error("its results differ from the CPU's");
}

/** Drivers differ, so a card must show that it computes what the CPU does. */
async function openChecked(folder: string, backend: Backend): Promise<Network> {
  const gpu = await Network.open(folder, backend);
  await checkAgainstCpu(folder, gpu).catch(async (error: unknown) => {
    await gpu.graphs.close();
    throw error;
  });
  return gpu;
}

async function openNamed(folder: string, device: Device): Promise<Network> {
  try {
    if (device === "cpu") return await Network.open(folder, CPU);
    return await openChecked(folder, { device, precision: "half" }).catch(() =>
      openChecked(folder, { device, precision: "float" }),
    );
  } catch (error) {
    throw new ChartlineError(
      "UNAVAILABLE",
      `The device ${device} cannot be used: ${messageOf(error).trim()}\n${ADVICE[device]}.`,
    );
  }
}

async function probeMs(network: Network, probe: number[]): Promise<number> {
  await network.text(probe);
  const started = performance.now();
  await Promise.all(Array.from({ length: PROBES_AT_ONCE }, () => network.text(probe)));
  return performance.now() - started;
}

/** A card reads each text twice, and stands in for every core. The short heat spares a slow one the long. */
const outruns = async (gpu: Network, cpu: Network): Promise<boolean> =>
  (await probeMs(gpu, SHORT_PROBE)) < (await probeMs(cpu, SHORT_PROBE)) &&
  (await probeMs(gpu, LONG_PROBE)) * 2 * availableParallelism() < (await probeMs(cpu, LONG_PROBE));

/**
 * `auto` takes a GPU only if it outruns the CPU. ONNX Runtime does not say which adapter it found, but a software
 * renderer cannot win that race. A backend is one that an earlier call chose.
 */
export async function openNetwork(folder: string, choice: DeviceChoice | Backend): Promise<Network> {
  if (typeof choice === "object") return Network.open(folder, choice);
  if (choice !== "auto") return openNamed(folder, choice);
  const cpu = await openNamed(folder, "cpu");
  if (process.platform === "linux" && !CARD_FILES.some((file) => existsSync(file))) return cpu;
  for (const device of ["cuda", "webgpu"] as const) {
    const gpu = await openChecked(folder, { device, precision: "half" }).catch(() => undefined);
    if (gpu && (await outruns(gpu, cpu).catch(() => false))) {
      await cpu.graphs.close();
      return gpu;
    }
    await gpu?.graphs.close();
  }
  return cpu;
}
