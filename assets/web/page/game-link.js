// Takes a link to a game out of the address bar, and hands it to the app. This tab keeps the link
// until the app is done with it, so a reload or an update loses nothing.

const KEPT_LINK = "dos-companion-link";
const bareAddress = () => location.pathname + location.search;
let gameLink = orElse(null, () => sessionStorage.getItem(KEPT_LINK));

// A browser escapes the line breaks that a mail program has put into a link.
const linkIn = (address) => (holdsLink(address) ? address.replace(/%(09|0A|0D|20)/gi, " ") : null);

function keepLink(link) {
  gameLink = link;
  orElse(null, () => (link ? sessionStorage.setItem(KEPT_LINK, link) : sessionStorage.removeItem(KEPT_LINK)));
}

const handOverLink = () => gameLink && hasDrawn && host.send(JSON.stringify({ link: gameLink }));

fromApp.drawn = () => {
  hideLoading();
  handOverLink();
};
fromApp.linkDone = () => keepLink(null);

// Call this before Flutter starts, since Flutter would take a link for the name of a screen.
function takeLinks() {
  if (holdsLink(location.href)) {
    keepLink(linkIn(location.href));
    history.replaceState(null, "", bareAddress());
  }
  // Opening a link in this tab adds an entry to its history, which would cost an idle press of Back.
  let isNewEntry = true;
  window.navigation?.addEventListener("navigate", (event) => {
    if (holdsLink(event.destination.url)) isNewEntry = event.navigationType === "push";
  });
  addEventListener("popstate", (event) => holdsLink(location.href) && event.stopImmediatePropagation());
  addEventListener("hashchange", async ({ oldURL }) => {
    if (!holdsLink(location.href)) return;
    keepLink(linkIn(location.href));
    history.replaceState(null, "", holdsLink(oldURL) ? bareAddress() : oldURL);
    if (isNewEntry) await stepBack();
    handOverLink();
  });
}

function stepBack() {
  history.back();
  const arrived = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
  return Promise.race([arrived, pause(1)]);
}
