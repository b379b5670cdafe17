// The only script of a one-file page. It unpacks the modules into an import map, and starts the
// page. It is a classic script, because the map must exist before the first module loads.

(({ nonce }) => {
  const read = (id) => JSON.parse(document.getElementById(id).textContent);
  const unpack = (base64) => {
    const packed = Uint8Array.from(atob(base64), (one) => one.charCodeAt(0));
    return new Response(new Response(packed).body.pipeThrough(new DecompressionStream("gzip")));
  };
  const addToHead = (tag, properties) =>
    document.head.append(Object.assign(document.createElement(tag), { nonce, ...properties }));

  async function boot(root) {
    const { entry, modules, styles, binaries } = read("parts");
    addToHead("style", { textContent: await unpack(styles).text() });

    const imports = {};
    for (const [name, source] of Object.entries(await unpack(modules).json())) {
      const named = `${source}//# sourceURL=${name}`;
      imports[name] = `data:text/javascript;charset=utf-8,${encodeURIComponent(named)}`;
    }
    addToHead("script", { type: "importmap", textContent: JSON.stringify({ imports }) });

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
