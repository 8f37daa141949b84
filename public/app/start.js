// Starts the WebAssembly page. `scripts/page` puts this folder's files beside the module.
import { keepOffline } from "./offline.js";
import { carryStateOverReloads } from "./reload.js";
import { rescueOnCrash } from "./rescue.js";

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
