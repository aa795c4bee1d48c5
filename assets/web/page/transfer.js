// Moves files into and out of the app. The other end is dos_app.ui.frame.transfer, which asks for
// one piece at a time, so a file that it refuses is never read.

const DOWNLOAD_SECONDS = 60; // for the browser to take a file, perhaps after asking the user
const chooser = Object.assign(document.createElement("input"), { type: "file", hidden: true });
let picked = null;
const arriving = new Map(); // the pieces of each file so far, by its name
const heldForSharing = new Map(); // the latest file of each type

gestures.pickFile = () =>
  new Promise((resolve) => {
    chooser.onchange = () => chooser.files.length && resolve(void ([picked] = chooser.files));
    chooser.value = ""; // or the same file could not be picked twice
    document.body.append(chooser); // Safari reports a choice only to an input that is in the page
    chooser.click();
  });

gestures.shareFile = (name) => {
  const file = [...heldForSharing.values()].find((held) => held.name === name);
  if (!file) throw new Error("The page was reloaded, and no longer has the file.");
  return navigator.share({ files: [file] });
};

function takeFile({ name, type }) {
  const file = new File(arriving.get(name), name, { type });
  arriving.delete(name);
  return file;
}

const fileJobs = {
  describePicked: () => ({ name: picked.name, size: picked.size }),
  readPiece: ({ start, size }) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
      reader.onerror = () => reject(reader.error);
      reader.readAsDataURL(picked.slice(start, start + size));
    }),
  addPiece({ name, start, base64 }) {
    const letters = atob(base64);
    const bytes = new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
    if (start === 0) arriving.set(name, []);
    arriving.get(name).push(bytes);
  },
  hold: (file) => void heldForSharing.set(file.type, takeFile(file)),
  download(file) {
    const href = URL.createObjectURL(takeFile(file));
    const link = Object.assign(document.createElement("a"), { href, download: file.name });
    document.body.append(link);
    link.click();
    link.remove();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_SECONDS * 1000);
  },
};

// All that the app can ask of the page, and wait for.
const askedJobs = { ...fileJobs, draw: whenDrawn };

fromApp.ask = async ({ number, job, ...details }) => {
  try {
    host.send(JSON.stringify({ answer: number, value: (await askedJobs[job](details)) ?? null }));
  } catch (error) {
    host.send(JSON.stringify({ answer: number, error: error.name }));
  }
};
