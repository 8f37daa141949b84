// Starts the WebAssembly page. `scripts/page` puts this folder's files beside the module.
import { keepOffline } from "./offline.js";
import { carryStateOverReloads } from "./reload.js";
import { rescueOnCrash } from "./rescue.js";

/** A visit with a link or a saved design does not open the example. */
function isFirstVisit() {
  try {
    return !location.hash && !Object.keys(localStorage).some((key) => key.startsWith("zonewright"));
  } catch {
    return true;
  }
}

document.querySelector("#splash figure")?.toggleAttribute("hidden", !isFirstVisit());
rescueOnCrash();
carryStateOverReloads();
try {
  const page = await import(new URL("page.js", import.meta.url).href);
  await page.default();
  keepOffline();
} catch (error) {
  const splash = document.getElementById("splash");
  if (splash) splash.textContent = `Zonewright did not start. Reload to try again. (${error})`;
}
