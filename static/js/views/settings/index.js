import { fill } from "../../dom.js";
import { session } from "../../session.js";
import { sampleButton } from "../../status.js";
import { tabs, viewHead } from "../../ui.js";
import { dataPage } from "./data.js";
import { modelsPage } from "./models.js";
import { profilePage } from "./profile.js";

export default function settings(root, view) {
  fill(
    root,
    viewHead("Settings", "What LifeOS knows about you, and what it runs on.", !session.status.empty && sampleButton()),
    tabs(view, { profile: ["Profile", profilePage], models: ["Models", modelsPage], data: ["Your data", dataPage] }),
  );
}
