// The worker of the page that start-up is measured against.

import { startPyodide } from "./booting.js";

onmessage = async ({ data }) => postMessage((await startPyodide(data)).runPython("1 + 1"));
