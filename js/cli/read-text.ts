// Reads a file or standard input as text, as editors and spreadsheets save it.
import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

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
  const bytes = Buffer.concat(chunks);
  // The library follows a byte order mark. UTF-16 without one comes out with a zero beside each letter.
  return legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252").replaceAll("\0", "");
}
