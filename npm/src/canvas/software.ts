import type { SoftwareExports } from "../exports.js";
import { startSoftware, warn } from "../wasm.js";

export let software: SoftwareExports | undefined;
let loading: Promise<void> | undefined;

/**
 * Downloads the software renderer, which only a 2D canvas needs. Drawing on one starts this by itself.
 *
 * Until it has arrived, ribbons are faceted and post effects are left out. So wait for it if the first frames must be
 * exact, as in a test. It rejects if the download fails.
 */
export function loadSoftwareRenderer(): Promise<void> {
  loading ??= import("../generated/software.js").then(async ({ PACKED, SIZE }) => {
    software = await startSoftware(PACKED, SIZE);
  });
  return loading;
}

export function wantSoftware(): void {
  if (loading) return;
  loadSoftwareRenderer().catch((error) =>
    warn(`the software renderer did not load, so ribbons stay faceted: ${error}`),
  );
}
