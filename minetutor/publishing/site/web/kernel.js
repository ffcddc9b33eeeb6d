// What the site changes in JupyterLite's kernel: it says if it cannot start, and can pass an error.

// JupyterLite is about to take the lesson out of the address, so a plain reload might not open it.
const FIRST_ADDRESS = location.pathname + location.search;

const failedKernels = new Set();
let noPythonNotice = null; // a promise of it, while it is shown

const hasNoPython = () => failedKernels.size > 0;

async function saveAndReload() {
  await saveAll();
  location.replace(FIRST_ADDRESS);
}

async function showNoPython(app) {
  const notice = await newNotice([
    noticeLine(`${NO_PYTHON} `, noticeButton("Try again", saveAndReload)),
    noticeLine(
      "No cell can run, but what you type is still saved, " +
        "and Download my work on the front page still works.",
    ),
  ]);
  app.shell.add(notice, "header");
  return notice;
}

// Show the notice for as long as there is a kernel that could not start.
function reportFailure(app, kernel) {
  if (kernel.isDisposed) return; // It was stopped while it was starting.
  failedKernels.add(kernel);
  noPythonNotice ??= showNoPython(app);
  kernel.disposed.connect(() => {
    failedKernels.delete(kernel);
    if (hasNoPython()) return;
    noPythonNotice.then((notice) => notice.dispose());
    noPythonNotice = null;
  });
}

function sayIfPythonCannotLoad(app, prototype) {
  const { initRemoteOptions } = prototype;
  prototype.initRemoteOptions = function (options) {
    this.ready.catch(() => reportFailure(app, this));
    return { ...initRemoteOptions.call(this, options), pyodideUrl: loaderUrl() };
  };
}

// After a reply that is an error, JupyterLite drops all the cells that are waiting, even if it was
// asked not to stop. The error itself reaches the cell by another message.
function obeyStopOnError(prototype) {
  const { executeRequest } = prototype;
  prototype.executeRequest = async function (request) {
    const reply = await executeRequest.call(this, request);
    return request.stop_on_error === false ? { ...reply, status: "ok" } : reply;
  };
}

// This must end before a kernel starts. A notebook opens and is saved even if it fails.
// oxlint-disable-next-line no-unused-vars -- Another script calls it.
async function adaptKernels(app) {
  try {
    const { PyodideKernel } = await packageCalled("@jupyterlite/pyodide-kernel");
    sayIfPythonCannotLoad(app, PyodideKernel.prototype);
    obeyStopOnError(PyodideKernel.prototype);
  } catch (error) {
    console.error(error);
    noPythonNotice = showNoPython(app);
  }
}
