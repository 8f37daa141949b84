// Carries the history entry's state, which names the open saved design, over a reload.
// Chromium drops it when the address changes during the reload, as it does just after an edit.

const KEY = "zonewright/reload";

export function carryStateOverReloads() {
  ifStorageAllows(restore);
  addEventListener("pagehide", () =>
    ifStorageAllows(() => sessionStorage.setItem(KEY, JSON.stringify({ state: history.state, time: Date.now() }))),
  );
}

function restore() {
  /** @type {{state: string | null, time: number} | null} */
  const left = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // What was left before this navigation began belongs to another visit, and so to another address.
  if (left && navigation?.type === "reload" && left.time >= Math.floor(performance.timeOrigin))
    history.replaceState(history.state ?? left.state, "");
}

/**
 * Where storage is blocked or full, no design is saved either, and the page says so.
 * @param {() => void} action
 */
function ifStorageAllows(action) {
  try {
    action();
  } catch {
    // The address still holds the design.
  }
}
