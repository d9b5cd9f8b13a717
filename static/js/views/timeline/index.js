import { fill } from "../../dom.js";
import { tabs, viewHead } from "../../ui.js";
import { daysPage } from "./days.js";
import { reviewPage } from "./review.js";
import { connectionsPage } from "./review_connections.js";
import { tripsPage } from "./trips.js";

export default async function timeline(root, view) {
  fill(
    root,
    viewHead("Timeline", "The diary that writes itself."),
    tabs(view, {
      days: ["Days", daysPage],
      trips: ["Trips", tripsPage],
      review: ["Review", reviewPage],
      connections: ["Connections", connectionsPage],
    }),
  );
}
