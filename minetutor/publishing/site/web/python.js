// The kit's own Python, in a worker that starts when it is first called.

function inTheWorker(pyodideUrl, kitUrl) {
  const ready = (async () => {
    const kit = fetch(kitUrl).then((response) => response.arrayBuffer());
    const pyodide = await (await import(pyodideUrl)).loadPyodide();
    pyodide.unpackArchive(await kit, "zip");
    return pyodide.pyimport("minetutor_worker");
  })();
  onmessage = async ({ data, ports: [reply] }) => {
    try {
      reply.postMessage(JSON.parse((await ready).answer(data)));
    } catch (error) {
      console.error(error);
      reply.postMessage({ isBroken: true });
    }
  };
}

const NO_PYTHON = "Python could not be loaded. Check your connection, and try again.";
let worker = null;

// Call a function of worker.py. A ValueError there is an Error here.
async function python(...call) {
  if (!worker) {
    const urls = JSON.stringify([loaderUrl(), new URL(SITE.kit, ROOT)]);
    worker = new Worker(URL.createObjectURL(new Blob([`(${inTheWorker})(...${urls})`], { type: "text/javascript" })), { type: "module" });
  }
  const [asked, { port1, port2 }] = [worker, new MessageChannel()];
  const { value, error, isBroken } = await new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    asked.addEventListener("error", () => resolve({ isBroken: true }));
    asked.postMessage(JSON.stringify(call), [port2]);
  });
  if (isBroken && worker === asked) worker = null;
  if (isBroken || error) throw new Error(error ?? NO_PYTHON);
  return value;
}

// A lesson as the site now has it, in base64.
async function served(path) {
  const response = await fetch(new URL(`files/${path.split("/").map(encodeURIComponent).join("/")}`, ROOT), { cache: "no-cache" });
  return response.ok ? toBase64(new Uint8Array(await response.arrayBuffer())) : null;
}
