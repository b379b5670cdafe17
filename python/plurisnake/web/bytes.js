// Base64, gzip, and downloading a replay.

import { download } from "./dom.js";

const SHORT_ID = 8;
/** WebKit inflates each input chunk whole, and gzip expands up to 1,032 times. */
const GZIP_SLICE = 1024;

/** Reads standard or URL-safe Base64, with or without padding. */
export const fromBase64 = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (one) => one.charCodeAt(0));

export const toBase64Url = (bytes) =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

const collect = async (stream) => new Uint8Array(await new Response(stream).arrayBuffer());

export const gzip = (bytes) =>
  collect(new Response(bytes).body.pipeThrough(new CompressionStream("gzip")));

export const isGzipped = (bytes) => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** Stops soon after `limit` bytes, so a result that is longer than that may be incomplete. */
export function gunzip(bytes, limit) {
  let [read, written] = [0, 0];
  const slices = new ReadableStream({
    pull(input) {
      if (read >= bytes.length) return input.close();
      input.enqueue(bytes.slice(read, read + GZIP_SLICE));
      read += GZIP_SLICE;
    },
  });
  const limiter = new TransformStream({
    transform(chunk, output) {
      output.enqueue(chunk);
      written += chunk.length;
      if (written > limit) output.terminate();
    },
  });
  return collect(slices.pipeThrough(new DecompressionStream("gzip")).pipeThrough(limiter));
}

/** Downloads a replay as a file named after its game and fingerprint. */
export function downloadReplay(engine, bytes) {
  const { puzzle, fingerprint } = engine.contents(bytes);
  const form = bytes[0] === "{".charCodeAt(0) ? "json" : "msgpack";
  download({ name: `${puzzle.game}-${fingerprint.slice(0, SHORT_ID)}.${form}`, bytes });
}
