// The page of the static site: runs Python in a worker, in one tab at a time.

flet.pyodide = true;

function startPython() {
  const worker = new Worker(new URL("python-worker.js", files), { type: "module" });
  let deliver;
  let unsaved = false;
  const started = new Promise((resolve) => {
    worker.onmessage = ({ data }) => {
      if (data instanceof Uint8Array) deliver(data);
      else if (data.state === "started") resolve();
      else if (data.state === "noStorage") showLoading(texts.noStorage, { stopped: true });
      else if (data.state === "failed") showFailure(data.error);
      else unsaved = data.state === "unsaved";
    };
  });
  worker.onerror = showFailure;
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

  // The three functions through which Flet's client talks to Python.
  window.jsConnect = (_app, _arguments, onMessage) => {
    deliver = (message) => {
      deliver = onMessage;
      hideLoading();
      onMessage(message);
    };
    return started;
  };
  window.jsSend = async (_app, message) => worker.postMessage(message, [message.buffer]);
  window.jsDisconnect = async () => {};
  return started;
}

async function start() {
  showLoading(texts.loading);
  // Side by side: Flet itself would start Python only once the engine has drawn a frame.
  const started = startPython();
  startClient();
  await Promise.all([started, firstFrame]);
  navigator.storage?.persist?.();
  await keepOffline();
}

if (navigator.locks) {
  // After a reload the old page lets go a moment late, which is not worth a message.
  const waiting = setTimeout(() => showLoading(texts.elsewhere, { stopped: true }), 600);
  navigator.locks
    .request("dos-companion", () => {
      clearTimeout(waiting);
      start();
      return new Promise(() => {}); // held until this tab closes
    })
    .catch(() => {
      clearTimeout(waiting);
      showLoading(texts.noStorage, { stopped: true });
    });
} else {
  // Without locks, two tabs could overwrite each other's games.
  showLoading(texts.insecure, { stopped: true });
}
