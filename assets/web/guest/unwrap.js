// Turns a link's letters into its JSON, as dos_storage.exchange.link.wrapping does. The build puts
// that module's dictionary and limits in `built`.

// Its message is the name of the text that says what is wrong.
class BadLink extends Error {}

const HEAD = 6; // bytes: the length of the deflated ones, and their CRC-32
const FIRST_SHORTHAND = 11;
const PIECE = 64; // deflated bytes, which unpack to 66 KB at most

async function unwrap(link) {
  const found = /(?:#|%23)DOS(\d{0,9})(-?)(.*)/is.exec(link);
  const [, version, dash, rest] = found;
  if (!dash && !rest.trim()) throw new BadLink("cutShort");
  if (dash && Number(version) > built.linkVersion) throw new BadLink("newer");
  if (!dash || version !== String(built.linkVersion)) throw new BadLink("altered");
  const letters = rest.slice(0, 4 * built.maxLink).replace(/\s/g, "").toUpperCase();
  const head = new DataView(bytesOf(letters, HEAD).buffer);
  const packed = bytesOf(letters, HEAD + head.getUint16(0)).subarray(HEAD);
  if (crc32(packed) !== head.getUint32(2)) throw new BadLink("altered");

  const ids = asText(await inflated(packed)).split("\n");
  const json = ids.pop();
  let size = json.length;
  const whole = json.replace(/[\x0b-\x1f]/g, (shorthand) => {
    const id = ids[shorthand.charCodeAt(0) - FIRST_SHORTHAND] ?? "";
    checkSize((size += id.length - 1));
    return id;
  });
  return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(asBytes(whole)));
}

// The first so many bytes that these letters spell in base32.
function bytesOf(letters, count) {
  const needed = Math.ceil((count * 8) / 5);
  if (letters.length < needed) throw new BadLink("cutShort");
  const bytes = new Uint8Array(count);
  let [bits, held, filled] = [0, 0, 0];
  for (const letter of letters.slice(0, needed)) {
    const value = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".indexOf(letter);
    if (value < 0) throw new BadLink("altered");
    bits = (bits << 5) | value;
    if ((held += 5) >= 8) bytes[filled++] = bits >> (held -= 8);
  }
  return bytes;
}

function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

// A browser's inflater takes no dictionary. So it is first given the dictionary as a block that is
// stored unpacked, which leaves it in the same state. It is fed in pieces, so that it can be stopped.
async function inflated(packed) {
  const inflater = orElse(null, () => new DecompressionStream("deflate-raw"));
  if (!inflater) throw new BadLink("tooOld");
  const { length } = built.dictionary;
  const pieces = [Uint8Array.of(0, length, length >> 8, ~length, ~length >> 8, ...asBytes(built.dictionary))];
  for (let start = 0; start < packed.length; start += PIECE) pieces.push(packed.slice(start, start + PIECE));
  const pull = (stream) => (pieces.length ? stream.enqueue(pieces.shift()) : stream.close());
  const reader = new ReadableStream({ pull }).pipeThrough(inflater).getReader();
  const unpacked = new Uint8Array(length + built.maxKilobytes * 1024);
  let size = 0;
  for (let read; !(read = await reader.read()).done; size += read.value.length) {
    checkSize(size + read.value.length - length);
    unpacked.set(read.value, size);
  }
  return unpacked.subarray(length, size);
}

function checkSize(bytes) {
  if (bytes > built.maxKilobytes * 1024) throw new BadLink("tooBig");
}
