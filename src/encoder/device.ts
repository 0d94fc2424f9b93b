export const DEVICE_CHOICES = ["auto", "cpu", "cuda", "webgpu"] as const;
export type DeviceChoice = (typeof DEVICE_CHOICES)[number];
export type Device = Exclude<DeviceChoice, "auto">;

/** Where the network runs, and in what numbers. All precisions read one file of weights. */
export interface Backend {
  device: Device;
  precision: "int8" | "half" | "float";
}

export const CPU: Backend = { device: "cpu", precision: "int8" };
