// Writing a zip, so that a student can take their work away even if Python cannot be loaded.

const ZIP_SIGNATURES = { file: 0x04034b50, listing: 0x02014b50, end: 0x06054b50 };
const ZIP_VERSION = 20; // 2.0, the first with deflate
const MADE_ON_UNIX = 0x0300;
const ORDINARY_FILE = 0o100644; // its kind and permissions on Unix
const NAME_IS_UTF8 = 0x0800;
const DEFLATED = 8;
const EXTENDED_TIMESTAMP = 0x5455;
const HAS_SAVED_TIME = 1;

// The times that a zip can hold, in seconds. The earliest is in 1980 in every time zone.
const EARLIEST_IN_ZIP = Date.UTC(1980, 0, 2) / 1000;
const LATEST_IN_ZIP = 2 ** 32 - 1;

const CRC_POLYNOMIAL = 0xedb88320;
const CRC_OF_BYTE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) {
    crc = crc & 1 ? (crc >>> 1) ^ CRC_POLYNOMIAL : crc >>> 1;
  }
  return crc;
});

// The checksum that a zip keeps of each file.
function crc32(bytes) {
  let crc = 0xffffffff;
  for (const byte of bytes) {
    crc = (crc >>> 8) ^ CRC_OF_BYTE[(crc ^ byte) & 0xff];
  }
  return ~crc >>> 0;
}

// A number as two bytes or as four, the lowest first.
const twoBytes = (number) => Uint8Array.of(number, number >>> 8);
const fourBytes = (number) => Uint8Array.of(number, number >>> 8, number >>> 16, number >>> 24);

function deflated(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  return new Response(stream).blob();
}

// A zip's own form of a time, which is local and does not name its time zone.
function localTimeField(seconds) {
  const when = new Date(seconds * 1000);
  const time = (when.getHours() << 11) | (when.getMinutes() << 5) | (when.getSeconds() >> 1);
  const date = ((when.getFullYear() - 1980) << 9) | ((when.getMonth() + 1) << 5) | when.getDate();
  return new Blob([twoBytes(time), twoBytes(date)]);
}

// The extra field that has the same time in UTC.
function universalTimeField(seconds) {
  const data = new Blob([Uint8Array.of(HAS_SAVED_TIME), fourBytes(seconds)]);
  return new Blob([twoBytes(EXTENDED_TIMESTAMP), twoBytes(data.size), data]);
}

// One file of a zip, which starts at this offset, and its entry in the listing at the zip's end.
async function zipMember(path, bytes, time, offset) {
  const seconds = Math.min(Math.max(Math.floor(time), EARLIEST_IN_ZIP), LATEST_IN_ZIP);
  const name = new Blob([path]);
  const extra = universalTimeField(seconds);
  const data = await deflated(bytes);
  const description = new Blob([
    twoBytes(ZIP_VERSION),
    twoBytes(NAME_IS_UTF8),
    twoBytes(DEFLATED),
    localTimeField(seconds),
    fourBytes(crc32(bytes)),
    fourBytes(data.size),
    fourBytes(bytes.length),
    twoBytes(name.size),
    twoBytes(extra.size),
  ]);
  const file = new Blob([fourBytes(ZIP_SIGNATURES.file), description, name, extra, data]);
  const listing = new Blob([
    fourBytes(ZIP_SIGNATURES.listing),
    twoBytes(MADE_ON_UNIX | ZIP_VERSION),
    description,
    twoBytes(0), // the length of its comment
    twoBytes(0), // the disk that it is on
    twoBytes(0), // whether it is text
    fourBytes(ORDINARY_FILE << 16),
    fourBytes(offset),
    name,
    extra,
  ]);
  return { file, listing };
}

// A zip of these files, which are as store.js has them.
// oxlint-disable-next-line no-unused-vars -- Another script calls it.
async function zipOf(work) {
  const files = [];
  const listings = [];
  let offset = 0;
  for (const [path, [content, time]] of Object.entries(work)) {
    const { file, listing } = await zipMember(path, fromBase64(content), time, offset);
    files.push(file);
    listings.push(listing);
    offset += file.size;
  }
  const wholeListing = new Blob(listings);
  const end = new Blob([
    fourBytes(ZIP_SIGNATURES.end),
    twoBytes(0), // this disk
    twoBytes(0), // the disk that has the listing
    twoBytes(files.length), // on this disk
    twoBytes(files.length), // in all
    fourBytes(wholeListing.size),
    fourBytes(offset),
    twoBytes(0), // the length of the zip's comment
  ]);
  return new Blob([...files, wholeListing, end], { type: "application/zip" });
}
