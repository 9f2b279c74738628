// Files into the page and out of it. The core takes and gives their bytes as Base64.

import { Refusal } from "../client.js";
import { element } from "../dom.js";

/** @param {string} base64 */
export function fromBase64(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
export function toBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Refusal(`${file.name} could not be read. If it is a folder, open its files.`));
    reader.readAsDataURL(file);
  });
}

/**
 * The bytes of a file that the user has given, unless it is too large.
 * @param {File} file
 * @param {number} limit
 */
export async function readPicked(file, limit) {
  if (file.size > limit)
    throw new Refusal(`${file.name} is larger than the limit of ${limit >> 20} MiB for this page.`);
  return toBase64(file);
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const link = element("a", "");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  window.setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {{ name: string, bytes: string }} file */
export function downloadFile({ name, bytes }) {
  download(name, fromBase64(bytes));
}
