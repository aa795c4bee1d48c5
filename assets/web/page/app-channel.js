// Sends and receives the page's own messages to and from the app, which travel beside Flet's.
// The other end is dos_app.ui.page.browser.

// What differs between a server's page and the offline one. Each fills in its own.
const host = {
  send(_text) {},
  retry: () => location.reload(),
  beforeReload: async () => {}, // waits until a reload would work, and would lose nothing
  fetchScript: null, // if set, it fetches the client's script and gives the address of the copy
};

const facts = { starting: true };
const fromApp = {}; // a handler for each key of a message
let appSpeaks = false;
let fletMessages = 0;

function sendFacts(changes = {}) {
  Object.assign(facts, changes, { languages: deviceLanguages(), scale: deviceScale() });
  host.send(JSON.stringify({ facts, preferences }));
}

function receiveFromApp(text) {
  for (const [key, value] of Object.entries(JSON.parse(text))) fromApp[key]?.(value);
}

// A plain Flet program never says that it has drawn, so its second message is taken as the sign.
function countFletMessage() {
  if (++fletMessages === 2 && !appSpeaks) hideLoading();
}

fromApp.starting = () => (appSpeaks = true);
fromApp.prefer = prefer;
fromApp.back = () => history.back();
// Confirms that a change from another phone is on screen. Any tap that reaches the app before this
// reply was made without seeing the change.
fromApp.change = (number) => host.send(JSON.stringify({ seen: number }));

// Resolves once the app has handled every press so far, and has sent Flutter its answer. The
// browser tests wait on this. The question travels behind the presses, and the echo behind the answer.
const echoes = [];
fromApp.echo = (number) => echoes[number]?.();

function whenHandled() {
  if (!appSpeaks) return Promise.resolve(); // a plain Flet program would never answer
  return new Promise((resolve) => host.send(JSON.stringify({ echo: echoes.push(resolve) - 1 })));
}
