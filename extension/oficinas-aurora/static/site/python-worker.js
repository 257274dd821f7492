// Runs Python off the page's thread. The page hands it every file, so that it fetches nothing itself.

// Pyodide insists on fetching its files, so it is given an address that exists only here.
const HERE = "https://python.invalid/";

/** @param {Record<string, Blob>} files */
async function start(files) {
  const script = (/** @type {string} */ name) =>
    import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  const network = self.fetch.bind(self);
  self.fetch = async (address, options) => {
    const name = String(address).startsWith(HERE) && String(address).slice(HERE.length);
    const type = name && name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return name ? new Response(files[name], { headers: { "Content-Type": type } }) : network(address, options);
  };
  // Where a browser can't run the WebAssembly, Pyodide would only log it and wait for ever.
  const refused = new Promise((_, reject) => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...given) => {
      const instance = instantiate(...given);
      instance.catch(reject);
      return instance;
    };
  });

  const [{ loadPyodide }, engine] = await Promise.all([script("pyodide.mjs"), script("pyodide.asm.mjs")]);
  const options = { indexURL: HERE, packageBaseUrl: HERE, createPyodideModule: engine.default };
  const pyodide = await Promise.race([loadPyodide(options), refused]);
  pyodide.unpackArchive(await files["course.zip"].arrayBuffer(), "zip", { extractDir: "/course" });
  return pyodide.runPython(`
import sys
sys.path.insert(0, "/course")
import site_kernel
kernel = site_kernel.Kernel()
kernel.install()
kernel.serve`);
}

/** @type {(request: string, emit: (output: string) => void) => Promise<string>} */
let serve;
/** Requests run one at a time, in the order in which they came. */
let queue = Promise.resolve();

self.onmessage = ({ data: { id, files, request } }) => {
  queue = queue
    .then(async () => {
      if (files) serve = await start(files);
      const reply = files ? "{}" : await serve(request, (output) => postMessage({ id, output }));
      postMessage({ id, reply });
    })
    .catch((error) => postMessage({ id, crash: String(error) }));
};
