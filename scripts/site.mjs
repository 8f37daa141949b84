// A static server for a built site, and the browser to visit it with, for tests and benchmarks.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, deflateRawSync } from "node:zlib";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
export const FIRST_VISIT_LIMIT = 400_000;

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
export const CHROMIUM = process.env.CHROMIUM || onPath.find((file) => existsSync(file));

const SUB_PATH = "/tools/zonewright/";
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves files under a sub-path, on a free port of this machine.
 * @param {(file: string) => Promise<Buffer | string>} read
 * @returns {Promise<{url: string, close: () => void}>}
 */
export async function serve(read = (file) => readFile(join(DIST, file))) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const file = pathname.slice(SUB_PATH.length) || "index.html";
    const body = pathname.startsWith(SUB_PATH) && (await read(file).catch(() => null));
    if (body) response.writeHead(200, { "content-type": TYPES[extname(file)] }).end(body);
    else response.writeHead(404).end();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}${SUB_PATH}`, close: () => server.close().closeAllConnections() };
}

/**
 * @param {object} design
 * @returns {string} the link's fragment
 */
export const fragmentOf = (design) => `#v1=${deflateRawSync(JSON.stringify(design)).toString("base64url")}`;

/**
 * Everything that a first visit asks for until the page is drawn and idle, without the service worker's downloads.
 * @param {import("@playwright/test").Browser} browser
 * @param {string} site
 * @returns {Promise<{urls: string[], bytes: number}>} their size with brotli
 */
export async function firstVisit(browser, site) {
  const page = await browser.newPage({ serviceWorkers: "block" });
  /** @type {Set<string>} */
  const urls = new Set();
  page.on("request", (request) => urls.add(request.url()));
  await page.goto(site, { waitUntil: "networkidle" });
  await page.locator(".code pre span").first().waitFor();
  let bytes = 0;
  for (const url of urls) {
    if (url.startsWith(site)) bytes += brotliCompressSync(await (await page.request.get(url)).body()).length;
  }
  await page.close();
  return { urls: [...urls], bytes };
}
