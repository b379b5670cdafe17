// The only script of a one-file page. It unpacks the modules into an import map, and starts the
// page. It is a classic script, because the map must exist before the first module loads.

(async ({ nonce }) => {
  const read = (id) => JSON.parse(document.getElementById(id).textContent);
  const unpack = (base64) => {
    const packed = Uint8Array.from(atob(base64), (one) => one.charCodeAt(0));
    return new Response(new Response(packed).body.pipeThrough(new DecompressionStream("gzip")));
  };
  const { entry, modules, binaries } = read("parts");

  const imports = {};
  for (const [name, source] of Object.entries(await unpack(modules).json())) {
    const named = `${source}//# sourceURL=${name}`;
    imports[name] = `data:text/javascript;charset=utf-8,${encodeURIComponent(named)}`;
  }
  const map = { type: "importmap", nonce, textContent: JSON.stringify({ imports }) };
  document.head.append(Object.assign(document.createElement("script"), map));

  const [{ embeddedWasm }, { start }] = await Promise.all([import("wasm.js"), import(entry)]);
  for (const [name, binary] of Object.entries(binaries)) {
    embeddedWasm[name] = await unpack(binary).arrayBuffer();
  }
  start(document.getElementById("root"), read("data"));
})(document.currentScript);
