import { startAddress } from "./address.js";
import { $ } from "./dom.js";
import { startEdits } from "./edits.js";
import { startFleets } from "./fleet/index.js";
import { startGestures, zoom } from "./gestures.js";
import { icon } from "./icons.js";
import { showKeys, startKeys, ZOOM_STEP } from "./keys.js";
import { startFigures } from "./panels/figures.js";
import { startInspector } from "./panels/inspector.js";
import { startReadout } from "./panels/readout.js";
import { startSidebar } from "./panels/sidebar.js";
import { startStatus } from "./panels/status.js";
import { startTransport } from "./panels/transport.js";
import { fitMap, startStage } from "./stage.js";
import { startSync } from "./sync.js";
import { startTheme, toggleTheme } from "./theme.js";
import { addTool, startTools } from "./tools.js";
import { addAreaTools } from "./tools/areas.js";
import { liftTool, selectTool } from "./tools/pick.js";
import { routeTool, startRouteTool } from "./tools/route.js";

for (const button of document.querySelectorAll("[data-icon]")) {
  button.append(icon(String(button.getAttribute("data-icon"))));
}
$("#theme").onclick = toggleTheme;
$("#show-keys").onclick = showKeys;
$("#zoom-in").onclick = () => zoom(ZOOM_STEP);
$("#zoom-out").onclick = () => zoom(1 / ZOOM_STEP);
$("#fit").onclick = fitMap;

addTool("select", selectTool);
addAreaTools();
addTool("lift", liftTool);
addTool("route", routeTool);

startTheme();
startStage();
startStatus();
startFigures();
startSidebar();
startInspector();
startReadout();
startTransport();
startFleets();
startTools();
startEdits();
startRouteTool();
startGestures();
startKeys();
startAddress();
await startSync();
