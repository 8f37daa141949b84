// Starts the WebAssembly page. `scripts/page` puts this file beside the module.
try {
  const page = await import(new URL("page.js", import.meta.url).href);
  await page.default();
} catch (error) {
  const splash = document.getElementById("splash");
  if (splash) splash.textContent = `Zonewright did not start. Reload to try again. (${error})`;
}
