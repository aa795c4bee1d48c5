// Tells the app how this browser installs it, and shows the browser's own prompt.

const isIPhone =
  /iPhone|iPad|iPod/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);
const isInstalled = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
const byHand = isIPhone ? "iphone" : "menu";
let installPrompt = null;

facts.install = isInstalled ? "installed" : byHand;
// Apple gives an installed app storage of its own.
facts.installsApart = isIPhone || navigator.vendor.startsWith("Apple");

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installPrompt = event;
  if (facts.install === "menu") sendFacts({ install: "prompt" });
});

addEventListener("appinstalled", () => {
  prefer({ installDismissed: true });
  sendFacts({ install: "installed" });
});

gestures.install = async () => {
  const prompt = installPrompt;
  installPrompt = null; // it can be shown only once
  try {
    await prompt?.prompt();
  } finally {
    if (prompt && !installPrompt && facts.install === "prompt") sendFacts({ install: byHand });
  }
};
