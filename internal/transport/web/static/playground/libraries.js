// Loads GraphiQL from where the server says it is. Tags in the page would hold up all of it while a CDN is silent.

const patience = 20_000;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Resolves once GraphiQL is there. If it cannot be had, the page says so instead.
 * @returns {Promise<void>}
 */
export const loadLibraries = () =>
  new Promise((resolve) => {
    byId("loading").textContent = "Loading…";
    const timer = setTimeout(explain, patience, "Its files are taking too long to arrive.");
    loadAll()
      .then(resolve, (error) => explain(error.message))
      .finally(() => clearTimeout(timer));
  });

async function loadAll() {
  /** @type {{url: string, integrity?: string}[]} */
  const libraries = await (await fetch("/assets/libraries.json")).json();
  byId("no-libraries-cdn").hidden = libraries.every(({ url }) => url.startsWith("/"));
  await Promise.all(libraries.map(load));
}

/** @param {{url: string, integrity?: string}} library */
function load({ url, integrity = "" }) {
  const element = url.endsWith(".css")
    ? Object.assign(document.createElement("link"), { rel: "stylesheet", href: url })
    : Object.assign(document.createElement("script"), { src: url, async: false }); // so that they run in order
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${url} did not arrive, or was not the file expected.`));
    // Amber's own styles come later, and so prevail.
    document.head.prepend(Object.assign(element, { integrity, crossOrigin: "anonymous", onload, onerror }));
  });
}

/** @param {string} reason */
function explain(reason) {
  byId("loading").hidden = true;
  byId("no-libraries-reason").textContent = reason;
  byId("no-libraries").hidden = false;
}
