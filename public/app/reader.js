// Starts the page's own module as the Web Worker that reads files and writes zips.
import(new URL("page.js", location.href).href).then((page) => page.default()).catch(reportError);
