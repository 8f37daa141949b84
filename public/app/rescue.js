// Offers the open design as a download when the WebAssembly module has stopped, and so needs nothing from it.

export function rescueOnCrash() {
  addEventListener("error", (event) => rescue(event.error));
  addEventListener("unhandledrejection", (event) => rescue(event.reason));
}

/**
 * A panic or a full heap is a trap. Any other error that unwinds through the module leaves its locks held.
 * @param {unknown} error
 * @returns {error is Error}
 */
const isCrash = (error) =>
  error instanceof WebAssembly.RuntimeError || (error instanceof Error && /wasm-function/.test(error.stack ?? ""));

/** @param {unknown} error */
function rescue(error) {
  const screen = /** @type {HTMLDialogElement} */ (document.getElementById("rescue"));
  if (screen.open || !isCrash(error)) return;
  const [download, afresh] = screen.querySelectorAll("a");
  /** @type {string | undefined} */
  const design = Reflect.get(window, "zonewrightDesign");
  download.hidden = !design;
  download.href = URL.createObjectURL(new Blob([design ?? ""], { type: "application/json" }));
  afresh.onclick = (event) => {
    event.preventDefault();
    history.pushState(null, "", afresh.href);
    location.reload();
  };
  screen.querySelector("button")?.addEventListener("click", () => location.reload());
  screen.querySelector("code")?.append(String(error));
  screen.oncancel = (event) => event.preventDefault();
  screen.showModal();
}
