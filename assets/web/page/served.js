// Watches a served page's connection. It says when that is lost, and gets it back promptly.

const SILENT_SECONDS = 3;
const FOR_THE_PAGE = 1; // the first byte of a packet that is not Flet's
const BUNDLE = 2; // the first byte of several packets, each behind its length
let socket = null;
let silence = 0;
let unsent = 0;
let unanswered = false; // the user has tapped since the server was last heard
let rejoining = false;

const PlainSocket = WebSocket;
window.WebSocket = class extends PlainSocket {
  constructor(...details) {
    // Flet's client cannot pick its screen up again on a second socket, and would replay stale
    // taps over it. It gets one that never opens, and a reload resumes the session.
    if (socket) return Object.assign(new EventTarget(), { readyState: 0, send() {}, close() {} });
    super(...details);
    socket = this;
    this.addEventListener("open", () => sendFacts());
    this.addEventListener("message", hearServer);
    this.addEventListener("close", (event) => {
      event.stopImmediatePropagation(); // or the client would replace the scores with a spinner
      rejoin();
    });
  }
};

const isOpen = () => socket?.readyState === PlainSocket.OPEN;
host.send = (text) => isOpen() && socket.send(text);

function hearServer(event) {
  silence = 0;
  unanswered = false;
  const packet = new Uint8Array(event.data);
  if (packet[0] === BUNDLE) return unbundle(event);
  if (packet[0] !== FOR_THE_PAGE) return countFletMessage();
  event.stopImmediatePropagation();
  receiveFromApp(new TextDecoder().decode(packet.subarray(5)));
}

// The packets reach Flet's client within one task, so it draws them all in one frame.
function unbundle(event) {
  event.stopImmediatePropagation();
  const bundle = new DataView(event.data);
  for (let at = 1; at < bundle.byteLength; ) {
    const end = at + 4 + bundle.getUint32(at);
    socket.dispatchEvent(new MessageEvent("message", { data: event.data.slice(at + 4, end) }));
    at = end;
  }
}

addEventListener("pointerup", () => (unanswered ||= !loading.isConnected), { capture: true });

// When Wi-Fi goes, a socket can look open for minutes. Only an answer shows that it is.
setInterval(() => {
  if (document.hidden || !socket) return;
  if (socket.bufferedAmount < unsent) silence = 0; // a large file is on its way up
  unsent = socket.bufferedAmount;
  if (++silence > SILENT_SECONDS) rejoin();
  host.send("{}");
}, 1000);

function askServer() {
  const limit = new AbortController(); // Safari 15 has no `AbortSignal.timeout`
  setTimeout(() => limit.abort(), 3000);
  const ask = { method: "HEAD", cache: "no-store", signal: limit.signal };
  return fetch(home, ask).catch(() => null);
}

// With the server out of reach, a reload would end on the browser's own error page.
host.beforeReload = async () => {
  while (!(await askServer())?.ok) await pause(1);
};

async function rejoin() {
  if (rejoining) return;
  rejoining = isHeld = true;
  const isBack = () => isOpen() && silence <= SILENT_SECONDS;
  for (let tries = 0; !isBack(); tries++) {
    const words = tries < 5 ? texts.reconnecting : texts.unreachable;
    showLoading(unanswered ? `${words} ${texts.checkTaps}` : words, { over: true });
    await whenVisible();
    const answer = await askServer();
    if (answer?.status === 403) return showLoading(texts.expired, { stopped: true });
    // A server that was only busy now answers on the old socket too.
    if (!answer?.ok || isOpen()) await pause(answer?.ok ? 2 : 1);
    if (answer?.ok && !isBack()) return restart();
  }
  rejoining = false;
  isHeld = graphicsLost;
  if (hasDrawn) hideLoading();
}

prefer(pageData?.preferences);
showLoading(texts.loading);
if (pageData?.game) showEarlyScoresWhenKnown(pageData.game);
takeLinks();
startClient();
