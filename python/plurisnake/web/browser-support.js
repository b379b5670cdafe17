// Checks for the features that the pages need, so that an old browser gets a clear message.

import { hasSimd, SUPPORTED_BROWSERS } from "./engine/bridge.js";

export function requireSupport() {
  if (hasSimd() && globalThis.CompressionStream) return;
  throw new Error(`this browser cannot run the game; ${SUPPORTED_BROWSERS}`);
}
