// Base64, gzip, and downloading a replay.

import { download } from "./dom.js";

const SHORT_ID = 8;

/** Reads standard or URL-safe Base64, with or without padding. */
export const fromBase64 = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (one) => one.charCodeAt(0));

export const toBase64Url = (bytes) =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

async function through(bytes, ...transforms) {
  const source = new Response(bytes).body;
  const result = transforms.reduce((stream, transform) => stream.pipeThrough(transform), source);
  return new Uint8Array(await new Response(result).arrayBuffer());
}

export const gzip = (bytes) => through(bytes, new CompressionStream("gzip"));

export const isGzipped = (bytes) => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** Stops at the first piece past `most` bytes, so a result that is longer may not be whole. */
export function gunzip(bytes, most) {
  let length = 0;
  const limit = new TransformStream({
    transform(piece, output) {
      output.enqueue(piece);
      length += piece.length;
      if (length > most) output.terminate();
    },
  });
  return through(bytes, new DecompressionStream("gzip"), limit);
}

/** Downloads a replay as a file named after its game and fingerprint. */
export function downloadReplay(engine, bytes) {
  const { puzzle, fingerprint } = engine.contents(bytes);
  const form = bytes[0] === "{".charCodeAt(0) ? "json" : "msgpack";
  download({ name: `${puzzle.game}-${fingerprint.slice(0, SHORT_ID)}.${form}`, bytes });
}
