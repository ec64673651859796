// The files of an input or a result: images to open, and the rest by name and size.

import { ask } from "./client.js";
import { h } from "./dom.js";
import { onDemand } from "./parts.js";
import { count } from "./words.js";

/** @typedef {{mediaType: string, name?: string | null, bytesize: number}} File */

export const fileFields = "files { mediaType name bytesize }";

const dataQuery = `query Files($id: ID!) { node(id: $id) { ... on Input { files { data } } ... on ToolCall { files { data } } } }`;

/** The types that Amber knows by their bytes, and that can hold nothing but pixels. */
const rasterTypes = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/** @param {number} bytes */
function size(bytes) {
  if (bytes < 1024) return count(bytes, "byte");
  return bytes < 1024 ** 2 ? `${Math.round(bytes / 1024)} KiB` : `${(bytes / 1024 ** 2).toFixed(1)} MiB`;
}

/** @param {File} file */
const described = ({ name, mediaType, bytesize }) => [name, mediaType, size(bytesize)].filter(Boolean).join(" · ");

/** @param {File} file */
export const fileNote = (file) => h("p", "note file", described(file));

/** @param {{id: string, files: File[]}} holder An input or a call. */
export function fileList({ id, files }) {
  const images = files.filter(({ mediaType }) => rasterTypes.includes(mediaType));

  async function gallery() {
    /** @type {{node: {files: {data: string}[]}}} */
    const { node } = await ask(dataQuery, { id });
    if (node.files.length !== files.length) return h("p", "note", "A file has been redacted since. Reload to see the rest.");
    return h("div", "gallery", files.map((file, i) => images.includes(file) && h("figure", "",
      h("img", { src: `data:${file.mediaType};base64,${node.files[i]?.data}`, alt: file.name ?? "An image with no name" }),
      h("figcaption", "by", described(file)),
    )));
  }

  const bytes = images.reduce((sum, { bytesize }) => sum + bytesize, 0);
  return [
    ...files.filter((file) => !images.includes(file)).map(fileNote),
    images.length > 0 && onDemand([h("h4", "", count(images.length, "image")), h("span", "aside", size(bytes))], gallery),
  ];
}
