// Loading Pyodide, for a page's worker and for a notebook's kernel alike.

// As Pyodide's loadPyodide, but this fails if any part cannot be fetched. Pyodide's own waits for
// ever for its WebAssembly, and goes on without a wheel. It runs in a worker, from its own text.
async function loadWholePyodide(pyodideUrl, options = {}) {
  const noWebAssembly = new Promise((_, reject) => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...given) => {
      const instance = instantiate(...given);
      instance.catch(reject);
      return instance;
    };
  });
  const { loadPyodide } = await import(pyodideUrl);
  const pyodide = await Promise.race([loadPyodide(options), noWebAssembly]);

  const sources = Object.values(pyodide.loadedPackages);
  for (const wanted of options.packages ?? []) {
    if (wanted.endsWith(".whl") && !sources.includes(wanted)) {
      throw new Error(`${wanted} could not be fetched.`);
    }
  }
  return pyodide;
}

// The address of a module that a worker can import in the place of Pyodide's.
// oxlint-disable-next-line no-unused-vars -- Another script calls it.
function loaderUrl() {
  const pyodideUrl = JSON.stringify(new URL(SITE.pyodide, ROOT));
  const code = `export const loadPyodide = (${loadWholePyodide}).bind(null, ${pyodideUrl});`;
  return URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
}
