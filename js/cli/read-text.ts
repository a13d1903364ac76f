// Reads a file or standard input as text, in the encodings that editors and spreadsheets save.
import { createReadStream } from "node:fs";

/** Stops an endless input. It leaves room for the longest text that the maths takes, in UTF-16. */
const MOST_BYTES = 130_000_000;

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "this is a folder, not a file",
  EACCES: "this file may not be read",
};

export async function readText(path: string | undefined): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === undefined ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new Error(`the input is past the limit of ${MOST_BYTES} bytes`);
      chunks.push(chunk);
    }
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new Error(FILE_PROBLEMS[code] ?? message);
  }
  return decode(Buffer.concat(chunks));
}

function decode(bytes: Buffer): string {
  const start = bytes.toString("hex", 0, 4);
  if (start === "504b0304" || start === "d0cf11e0")
    throw new Error("this is a workbook or an archive; save the sheet as CSV");
  if (start === "fffe0000" || start.startsWith("0000"))
    throw new Error("this is not UTF-8 or UTF-16 text; save it as one of those");
  // Without a byte order mark, UTF-16 shows by the zero byte beside its first character.
  if (start.startsWith("fffe") || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (start.startsWith("feff") || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
