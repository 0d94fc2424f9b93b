import { existsSync } from "node:fs";
import { ChartlineError, messageOf } from "../note/errors";
import type { Device, DeviceChoice } from "./device";
import { Network } from "./network";

const ADVICE: Record<Device, string> = {
  cpu: "Check that the model was written by this version of Chartline",
  cuda: "It needs an NVIDIA card, CUDA, cuDNN and the provider from ONNXRUNTIME_NODE_INSTALL=cuda12 npm rebuild onnxruntime-node",
  webgpu: "It needs a graphics card with a Vulkan, Metal or Direct3D driver",
};

const CARD_FILES = ["/dev/nvidiactl", "/dev/dri", "/dev/dxg"];
const PROBE = Array.from({ length: 60 }, (_, position) => [1000 + position, position, 0, 0, 0]).flat();
const WORTHWHILE_SPEEDUP = 2;

async function openNamed(folder: string, device: Device): Promise<Network> {
  try {
    return await Network.open(folder, device);
  } catch (error) {
    throw new ChartlineError(
      "UNAVAILABLE",
      `The device ${device} cannot be used: ${messageOf(error).trim()}\n${ADVICE[device]}.`,
    );
  }
}

async function probeMs(network: Network): Promise<number> {
  await network.text(PROBE);
  const before = network.busyMs;
  for (let run = 0; run < 3; run++) await network.text(PROBE);
  return network.busyMs - before;
}

/**
 * `auto` takes a GPU only if it outruns the CPU on a probe. ONNX Runtime does not say which adapter it found, but a
 * software renderer cannot win that race.
 */
export async function openNetwork(folder: string, choice: DeviceChoice): Promise<Network> {
  if (choice !== "auto") return openNamed(folder, choice);
  const cpu = await openNamed(folder, "cpu");
  if (process.platform === "linux" && !CARD_FILES.some((file) => existsSync(file))) return cpu;
  for (const device of ["cuda", "webgpu"] as const) {
    const gpu = await Network.open(folder, device).catch(() => undefined);
    if (gpu && (await probeMs(gpu).catch(() => Infinity)) * WORTHWHILE_SPEEDUP < (await probeMs(cpu))) {
      await cpu.close();
      return gpu;
    }
    await gpu?.close();
  }
  return cpu;
}
