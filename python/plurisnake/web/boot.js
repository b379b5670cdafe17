// The only script of a one-file page. It unpacks the modules into an import map, and starts the
// page. It is a classic script, because the map must exist before the first module loads.

((script) => {
  const read = (id) => JSON.parse(document.getElementById(id).textContent);
  const unpack = (base64) => {
    const packed = Uint8Array.from(atob(base64), (one) => one.charCodeAt(0));
    return new Response(new Response(packed).body.pipeThrough(new DecompressionStream("gzip")));
  };

  async function boot(root) {
    const { entry, modules, binaries } = read("parts");
    const imports = {};
    for (const [name, source] of Object.entries(await unpack(modules).json())) {
      const named = `${source}//# sourceURL=${name}`;
      imports[name] = `data:text/javascript;charset=utf-8,${encodeURIComponent(named)}`;
    }
    const map = { type: "importmap", textContent: JSON.stringify({ imports }) };
    document.head.append(
      Object.assign(document.createElement("script"), map, { nonce: script.nonce }),
    );

    const [wasm, page] = await Promise.all([import("wasm.js"), import(entry)]);
    const sources = {};
    for (const [name, binary] of Object.entries(binaries)) {
      sources[name] = await unpack(binary).arrayBuffer();
    }
    wasm.setWasmSources(sources);
    await wasm.loadEngine();
    page.start(root, read("data"));
  }

  // The static content says which browsers work. It comes back if this one does not.
  const fallback = document.getElementById("fallback");
  fallback.hidden = true;
  boot(document.getElementById("root")).catch((error) => {
    fallback.hidden = false;
    console.error(error);
  });
})(document.currentScript);
