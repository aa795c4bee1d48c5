// What a browser does only inside a tap: copying, sharing, picking a file and installing. Flet's
// own actions do not say whether they worked, so a button "opens" a dos-companion: address, which
// is caught here.

function copyBySelection(text) {
  const put = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  // Safari copies only while something is selected.
  const selected = Object.assign(document.createElement("pre"), { textContent: text });
  selected.style.cssText = "position: fixed; opacity: 0; -webkit-user-select: text";
  document.body.append(selected);
  getSelection().selectAllChildren(selected);
  addEventListener("copy", put, { capture: true });
  const copied = document.execCommand("copy");
  removeEventListener("copy", put, { capture: true });
  selected.remove();
  if (!copied) throw new Error("The browser did not copy.");
}

const gestures = {
  // Over plain http there is no `navigator.clipboard`.
  copy: (text) => navigator.clipboard?.writeText(text) ?? copyBySelection(text),
  shareText: (text) => navigator.share({ text }),
};

// On Windows, `share` resolves as its popup opens, whatever the user then does with it.
const onWindows = [navigator.userAgent, navigator.platform, navigator.userAgentData?.platform].some(
  (name) => name?.includes("Win"),
);

async function perform({ job, text }) {
  let outcome = onWindows && job.startsWith("share") ? "unknown" : "done";
  try {
    await gestures[job](text);
  } catch (error) {
    if (error.name === "InvalidStateError") return; // a second tap, with the sheet still open
    outcome = error.name === "AbortError" ? "cancelled" : "failed";
  }
  host.send(JSON.stringify({ job, outcome }));
}

const plainOpen = window.open.bind(window);
window.open = (url, ...options) => {
  const [, request] = String(url).match(/^dos-companion:(.*)/) ?? [];
  if (!request) return plainOpen(url, ...options);
  if (!isSecondTap()) perform(JSON.parse(decodeURIComponent(request)));
  return window;
};

facts.sharesText = Boolean(navigator.share);
facts.sharesFiles = Boolean(
  navigator.canShare?.({ files: [new File(["-"], "a.txt", { type: "text/plain" })] }),
);
// Chromium's sheet refuses .json files, although `canShare` says yes.
facts.sharesJson = !navigator.userAgentData;
