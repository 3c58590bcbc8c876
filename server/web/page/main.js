// Puts the playground together.

import { setUpOrbit } from "./camera/orbit.js";
import { setUpGradePane } from "./panes/grade.js";
import { JobsPane } from "./panes/jobs.js";
import { setUpPixelPane } from "./panes/pixel.js";
import { Preview } from "./picture/preview.js";
import { setUpStage } from "./picture/stage.js";
import { setUpEditor } from "./ui/editor.js";
import { setUpKeyDialog } from "./ui/key-dialog.js";
import { setUpOpening } from "./ui/open-files.js";
import { setUpPages } from "./ui/pages.js";
import { firstScene, setUpSceneMenu } from "./ui/scene-menu.js";
import { setUpSplitters } from "./ui/splitters.js";
import { setUpSwitches } from "./ui/switches.js";
import { Tabs } from "./ui/tabs.js";
import { setUpTakingAway } from "./ui/take-away.js";
import { Workspace } from "./workspace.js";

const refreshPages = setUpPages();
setUpSplitters();

const workspace = new Workspace(await firstScene());
const preview = new Preview(workspace);
const tabs = new Tabs();
const jobs = new JobsPane(workspace, preview, tabs);

setUpEditor(workspace);
setUpSceneMenu(workspace);
setUpSwitches(workspace);
setUpStage(workspace, preview);
setUpOrbit(workspace, setUpPixelPane(workspace, tabs));
setUpOpening(workspace, setUpGradePane(workspace, tabs));
setUpTakingAway(workspace);
setUpKeyDialog(() => {
  // Each key has its own assets and jobs.
  workspace.scene.attachments.forgetUploads();
  workspace.changed.send("switch");
  jobs.refresh();
  refreshPages();
});

workspace.open(workspace.scene);
