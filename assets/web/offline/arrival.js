// Decides whether the offline page starts the app, or shows a link's games as a guest's page.

// Such a phone has been to this address in Safari before it installed the app, so what is stored
// here does not tell where its games are.
const mayHaveAppApart = isIPhone && !isInstalled;

async function hasApp() {
  if (isReturnVisit) return true;
  const databases = await orElse(null, () => indexedDB.databases().catch(() => null));
  return Boolean(databases?.some(({ name }) => name === DATABASE));
}

function isOpenElsewhere() {
  const signal = AbortSignal.timeout(LETTING_GO_MS);
  return navigator.locks.request(TURN, { signal }, () => false).catch(() => signal.aborted);
}

// Without locks, two tabs could overwrite each other's games.
const obstacle = refusal || (navigator.locks ? "" : "insecure");

function startApp({ takesOver = false } = {}) {
  if (obstacle) showLoading(texts[obstacle], { stopped: true });
  else takeTurn(takesOver);
}

async function openLink() {
  pause(0.4).then(() => loading.classList.contains("undecided") && showLoading(texts.loading));
  const isKnown = !obstacle && (await hasApp());
  const isElsewhere = isKnown && (await isOpenElsewhere());
  if (isKnown && !isElsewhere && !mayHaveAppApart) return startApp();
  const { showGuestPage } = await import(new URL("guest.js", files));
  await showGuestPage(linkIn(location.href), {
    isElsewhere,
    offersCopy: mayHaveAppApart,
    obstacle: texts[obstacle],
    keep: () => startApp({ takesOver: isElsewhere }),
    leave() {
      history.replaceState(null, "", bareAddress());
      startApp();
    },
  });
}

function arrive() {
  if (!holdsLink(location.href)) return startApp();
  openLink().catch((error) => {
    console.error(error);
    showLoading(texts.failed, { stopped: true, button: texts.retry, action: () => location.reload() });
  });
}

// Once the app runs in this tab, game-link.js takes any further link.
addEventListener("hashchange", ({ oldURL, newURL }) => {
  if (!worker && (holdsLink(oldURL) || holdsLink(newURL))) location.reload();
});
arrive();
