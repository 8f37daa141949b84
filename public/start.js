// Starts the WebAssembly page. Trunk puts the hashed file names on this script's element.
const { js = "", wasm = "" } = /** @type {HTMLElement} */ (document.querySelector("script[data-wasm]")).dataset;

try {
  const page = await import(js);
  await page.default({ module_or_path: wasm });
} catch (error) {
  const splash = document.getElementById("splash");
  if (splash) splash.textContent = `Zonewright did not start. Reload to try again. (${error})`;
}
