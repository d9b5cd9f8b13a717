// The first page: tonight's dinner and the week, three picks, the deals and what was eaten.
import { panelAnswer } from "../../answer.js";
import { renderCard } from "../../cards.js";
import { fill, h } from "../../dom.js";
import { dropzone } from "../../dropzone.js";
import { count } from "../../format.js";
import { lineForm } from "../../forms.js";
import { api } from "../../net.js";
import { button, live, section } from "../../ui.js";
import { dealChips } from "./flyers/index.js";
import { mealBox, mealList } from "./meals.js";
import { plateOf, recipeLink } from "./parts.js";
import { restrictionList } from "./restrictions.js";
import { dinnerTable } from "./table.js";

const SUBJECTS = ["kitchen", "meals", "flyers", "workouts"];

const shortlist = async (view) =>
  (await api.get("/api/cards/food_recommend", {}, view.signal)).card.data.shortlist ?? [];

const table = (view) =>
  live(view, [...SUBJECTS, "profile", "schedule"], async () => {
    const [{ days }, [pick]] = await Promise.all([api.get("/api/week", {}, view.signal), shortlist(view)]);
    return dinnerTable(days, pick);
  });

function picks(view) {
  const { box, ask } = panelAnswer(view, "food_recommend", SUBJECTS);
  const notes = live(view, [...SUBJECTS, "profile"], async () => {
    const rest = (await shortlist(view)).slice(3).map((recipe) => h("span.chip", plateOf(recipe), recipeLink(recipe)));
    return rest.length > 0 && h(".row.shortlist", h("span.muted.small", "Also on the shortlist"), rest);
  });
  const usual = h(".stack.usual-picks", box, notes);
  const wished = h(".stack");
  const wish = lineForm("What do you feel like?", "Quick, with leeks, no dairy", "Find", async (q) => {
    const { card } = await api.get("/api/picks", { q }, view.signal);
    const reset = () => {
      fill(wished);
      usual.hidden = false;
    };
    usual.hidden = true;
    fill(wished, renderCard(card), h("div", button("Back to the usual picks", reset, { small: true })));
  });
  return section(["What to cook", ask], wish, wished, usual, restrictionList(view));
}

function deals(view) {
  const zone = dropzone({
    path: "/upload/flyer",
    task: "flyer",
    label: "Choose a flyer",
    hint: "Drop a PDF or a photo here, and the picks follow its deals.",
    accept: ".pdf,.heic,.heif,.txt,image/*",
    done: ({ deals: found, skipped }) => [
      h("p", h("strong", `Found ${count(found.length, "deal")}.`)),
      skipped.map(({ reason }) => h("p.muted.small", reason)),
    ],
  });
  return section(
    ["This week's deals", h("a.button.small", { href: "#kitchen/flyers" }, "All flyers")],
    zone,
    h(".tonight-deals", dealChips(view, { suitable: true })),
  );
}

export function tonightPage(root, view) {
  const all = h("a.button.small", { href: "#kitchen/meals" }, "All meals");
  fill(
    root,
    table(view),
    picks(view),
    h(".columns", deals(view), section(["Recent meals", all], mealBox(), mealList(view, { first: 5, more: false }))),
  );
}
