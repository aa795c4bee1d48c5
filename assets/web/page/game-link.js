// Takes a link to a game out of the address bar, and hands it to the app. This tab keeps the link
// until the app is done with it, so a reload or an update loses nothing.

const KEPT_LINK = "dos-companion-link";
const linkIn = (address) => (/(#|%23)DOS/i.test(new URL(address).hash) ? address : null);
let gameLink = linkIn(location.href) ?? orElse(null, () => sessionStorage.getItem(KEPT_LINK));

function keepLink(link) {
  gameLink = link;
  orElse(null, () => (link ? sessionStorage.setItem(KEPT_LINK, link) : sessionStorage.removeItem(KEPT_LINK)));
}

const handOverLink = () => gameLink && host.send(JSON.stringify({ link: gameLink }));

keepLink(gameLink);
if (linkIn(location.href)) history.replaceState(history.state, "", location.pathname + location.search);
fromApp.drawn = () => (hideLoading(), handOverLink());
fromApp.linkDone = () => keepLink(null);
