// Tells a browser that cannot run the app why not. It runs before the page's main script, and uses
// only syntax from 2009, so that it works where that script does not even parse.

var refusal = ""; // the name of the text that says why the app cannot run

function holdsLink(address) {
  return /#(.*(#|%23))?DOS/i.test(address);
}

// A guest's page needs less than the app does: no WebAssembly, for one.
function canGoOn() {
  return !refusal || (settings.runsPython && Object.hasOwn && holdsLink(location.href));
}

// The app's language for a tag, or undefined: the tag itself, or the tag cut short (fr for fr-CA),
// or else another region's language. i18n.py does the same.
function nearestLanguage(tag) {
  var parts = String(tag).toLowerCase().split(/[-_]/);
  var codes = Object.keys(settings.texts);
  var lowered = codes.join().toLowerCase().split(",");
  for (var length = parts.length; length; length--) {
    var place = lowered.indexOf(parts.slice(0, length).join("-"));
    if (place >= 0) return codes[place];
  }
  return codes.filter(function (code) {
    return code.split("-")[0] === parts[0];
  })[0];
}

function refuseBrowser(reason) {
  if (refusal) return;
  refusal = reason;
  var language = nearestLanguage(navigator.language) || "en";
  document.documentElement.lang = language;
  document.getElementById("loading").className = "stopped";
  document.getElementById("loading-text").textContent = settings.texts[language][reason];
}

// The main script removes this listener once it has been parsed.
function refuseOldSyntax(event) {
  if (event.error ? event.error.name === "SyntaxError" : /SyntaxError/.test(event.message)) {
    refuseBrowser("tooOld");
  }
}
addEventListener("error", refuseOldSyntax);

// Only a browser that has module workers reads the option `type`.
function hasModuleWorkers() {
  var wasRead = false;
  var options = {
    get type() {
      wasRead = true;
      throw new Error("No worker is wanted.");
    },
  };
  try {
    new Worker("data:,", options).terminate();
  } catch (error) {}
  return wasRead;
}

// Pyodide needs Safari 16.4, Chrome 112 or Firefox 114. `color-mix` came just before all three,
// and index.html tries the syntax that Safari gained in 16.4.
function canRunPython() {
  var mixesColors = CSS.supports("color", "color-mix(in srgb, red, red)");
  return mixesColors && "DecompressionStream" in window && hasModuleWorkers();
}

if (!Object.hasOwn || (settings.runsPython && !canRunPython())) refuseBrowser("tooOld");
if (!window.WebAssembly) refuseBrowser("noWebAssembly");
