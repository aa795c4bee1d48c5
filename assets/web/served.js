// The page of a server: says when the connection is lost, and gets it back promptly.

let socket = null;
let checking = false;

window.WebSocket = class extends WebSocket {
  constructor(...details) {
    super(...details);
    socket = this;
    this.addEventListener("message", connected, { once: true });
    this.addEventListener("close", rejoin);
  }
};

function connected() {
  hideLoading();
  showNotice("");
}

const isOpen = () => socket.readyState === WebSocket.OPEN;
const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

// The client doubles its wait after each failed try, without limit, so after a long gap it
// would sit idle for minutes. A reload resumes the same session at once.
async function rejoin() {
  if (checking) return;
  checking = true;
  await pause(1);
  while (!isOpen()) {
    showNotice(texts.reconnecting);
    const ask = { method: "HEAD", signal: AbortSignal.timeout(3000) };
    const answer = await fetch(home, ask).catch(() => null);
    await pause(answer?.ok ? 2 : 1);
    if (answer?.status === 403) showLoading(texts.expired, { stopped: true });
    if (answer?.ok && !isOpen()) location.reload();
  }
  checking = false;
}

startClient();
