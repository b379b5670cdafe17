// Calls the C interface in a WebAssembly module. rust/ffi/include/plurisnake.h describes it.

const OK = 0;
const BAD_INPUT = 1;
const ILLEGAL_MOVE = 2;
const LARGEST_COUNT = 2 ** 32 - 2;
const WASM_HEADER = [0, 97, 115, 109, 1, 0, 0, 0];
const WASM_CURE =
  "copy the package's .wasm file to that URL, or pass its URL to load, loadSolver or setWasmSources";

export const SUPPORTED_BROWSERS =
  "use Safari 16.4, Chrome 111, Firefox 121 or later, with WebAssembly enabled";

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class EngineError extends Error {
  name = "EngineError";
}

export class IllegalMove extends EngineError {
  name = "IllegalMove";

  constructor({ message, ...refusal }) {
    super(message);
    Object.assign(this, refusal);
  }
}

/** A built-in Node module, or undefined in a browser. A static import would break bundlers. */
export function builtin(name) {
  return globalThis.process?.getBuiltinModule?.(name);
}

/** Whether the runtime has WebAssembly with SIMD, tried on a module that has one v128 type. */
export const hasSimd = () =>
  Boolean(globalThis.WebAssembly?.validate(Uint8Array.of(...WASM_HEADER, 1, 5, 1, 96, 0, 1, 123)));

/** Unlike `instanceof`, this works on a value from another realm, such as jsdom or an iframe. */
const typeOf = (value) => Object.prototype.toString.call(value).slice("[object ".length, -1);

const CLASSIC_SCRIPT_URL = globalThis.document?.currentScript?.src;

/**
 * The URL of a file beside the script, for a bundle with no `import.meta.url`, such as esbuild's
 * default output. Callers try that themselves first, in the form that Vite and webpack look for.
 */
export const besideBundle = (name) =>
  CLASSIC_SCRIPT_URL ? new URL(name, CLASSIC_SCRIPT_URL) : name;

export async function compile(source) {
  if (!hasSimd()) throw new Error(`plurisnake needs WebAssembly with SIMD; ${SUPPORTED_BROWSERS}`);
  if (typeOf(source) === "WebAssembly.Module") return source;
  if (!["String", "URL"].includes(typeOf(source))) return WebAssembly.compile(source);
  const bytes = new Uint8Array(await download(`${source}`));
  if (WASM_HEADER.every((byte, at) => bytes[at] === byte)) return WebAssembly.compile(bytes);
  throw new Error(`${source} is not WebAssembly, and may be the server's index page; ${WASM_CURE}`);
}

async function download(place) {
  const files = builtin("node:fs/promises");
  if (files && /^file:/.test(place))
    return files.readFile(builtin("node:url").fileURLToPath(place));
  if (files && !/^(https?|data|blob):/.test(place)) return files.readFile(place);
  const response = await fetch(place);
  if (!response.ok) throw new Error(`${place} returned status ${response.status}; ${WASM_CURE}`);
  return response.arrayBuffer();
}

/**
 * Returns `call(name, args, read)`, which calls an export and returns `read(status, data)`. The
 * data is valid only until `read` returns. A string is passed as text, and a Uint8Array as bytes.
 */
export function connect(exports) {
  const { memory, __stack_pointer: stack } = exports;
  const emptyStack = stack.value;
  const HEADER = 8;
  let bytes = new Uint8Array();
  let words;

  // Growing the memory detaches its views.
  function refresh() {
    if (bytes.length > 0) return;
    bytes = new Uint8Array(memory.buffer);
    words = new Uint32Array(memory.buffer);
  }

  function lend(value, lent) {
    const isText = typeof value === "string";
    if (!isText && !ArrayBuffer.isView(value)) return value;
    const size = isText ? 3 * value.length + 1 : HEADER + value.length;
    const at = size < 2 ** 31 ? exports.plurisnake_reserve(size) >>> 0 : 0;
    if (at === 0) throw new RangeError(`the engine has no room for ${size} bytes`);
    lent.push([at, size]);
    refresh();
    if (isText) {
      bytes[at + encoder.encodeInto(value, bytes.subarray(at, at + size)).written] = 0;
    } else {
      words[at / 4] = at + HEADER;
      words[at / 4 + 1] = value.length;
      bytes.set(value, at + HEADER);
    }
    return at;
  }

  return (name, args, read) => {
    const lent = [];
    let answer = 0;
    try {
      answer = exports[name](...args.map((value) => lend(value, lent))) >>> 0;
      refresh();
      const [size, start] = [words[answer / 4 + 1], words[answer / 4 + 2]];
      return read(words[answer / 4], bytes.subarray(start, start + size));
    } catch (cause) {
      if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
      // A panic is a trap, which leaves the stack where it was. With that put back, calls go on.
      stack.value = emptyStack;
      throw new Error("the engine failed, which is a bug in plurisnake", { cause });
    } finally {
      exports.plurisnake_free_answer(answer);
      for (const [at, size] of lent) exports.plurisnake_release(at, size);
    }
  };
}

export function readBytes(status, data) {
  if (status !== OK) throw failure(status, decoder.decode(data));
  return data.slice();
}

export function readJson(status, data) {
  const text = decoder.decode(data);
  if (status !== OK) throw failure(status, text);
  return JSON.parse(text);
}

export function readPreview(status, data) {
  if (status === ILLEGAL_MOVE) return { frame: null, refusal: readJson(OK, data) };
  return { frame: readJson(status, data), refusal: null };
}

function failure(status, text) {
  if (status === ILLEGAL_MOVE) return new IllegalMove(JSON.parse(text));
  return status === BAD_INPUT ? new EngineError(text) : new Error(text);
}

export function toBytes(data) {
  if (data instanceof Uint8Array) return data;
  if (typeof data === "string") return encoder.encode(data);
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (/^(Shared)?ArrayBuffer$/.test(typeOf(data))) return new Uint8Array(data);
  throw new TypeError(`a replay is bytes or a string, not ${Object.prototype.toString.call(data)}`);
}

/** JSON, or null for what is absent. JSON.stringify alone would take NaN or a function for that. */
export function toJson(data) {
  if (data === undefined || data === null) return null;
  if (typeof data === "function") throw new TypeError("a function was given in place of a value");
  return JSON.stringify(data, (key, value) => {
    if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
    if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) {
      throw new EngineError(`${key || "a value"} cannot be ${value}`);
    }
    return value;
  });
}

/** WebAssembly would take any number modulo 2^32. */
export function toCount(name, value) {
  if (Number.isInteger(value) && value >= 0) return Math.min(value, LARGEST_COUNT);
  throw new EngineError(`${name} must be a whole number from 0 up, not ${value}`);
}

export function toNumber(name, value) {
  if (typeof value === "number") return value;
  throw new TypeError(`${name} must be a number, not ${typeof value}`);
}
