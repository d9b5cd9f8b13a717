// Body weight and sleep, both optional.
import { barChart, lineChart } from "../../charts.js";
import { fill, h } from "../../dom.js";
import { day, number } from "../../format.js";
import { editDialog, form } from "../../forms.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { iconButton, live, section } from "../../ui.js";
import { weightUnit } from "./units.js";

const HOURS = { name: "h", show: (value) => value, store: (value) => value };

function part(view, kind, title, unit, draw, advice) {
  const fields = [
    { name: "value", label: `${title} (${unit.name})`, type: "number", min: 0, required: true },
    { name: "date", label: "Date", type: "date", required: true, max: session.today },
  ];
  const body = ({ value, date }) => ({ kind, date, value: unit.store(value) });
  const edit = (point) =>
    editDialog(title, fields, point, (values) => api.put(`/api/body/${point.id}`, body(values)), {
      remove: () => api.delete(`/api/body/${point.id}`),
    });
  const add = async (values, element) => {
    await api.post("/api/body", body(values));
    element.elements.value.value = "";
  };
  return section(
    title,
    form(fields, { date: session.today }, add, { label: "Add" }),
    live(view, ["workouts"], async () => {
      const points = (await api.get("/api/body")).readings
        .filter((reading) => reading.kind === kind)
        .map(({ id, date, value }) => ({
          id,
          date,
          value: unit.show(value),
          label: day(date),
          short: day(date, { year: undefined }),
          text: `${number(unit.show(value))} ${unit.name}`,
        }));
      if (!points.length) return h("p.muted", advice);
      const row = (point) =>
        h(
          "li",
          h("span.grow", point.label),
          point.text,
          iconButton("edit", `Edit ${point.label}`, () => edit(point)),
        );
      // The address may name one reading, as in #health/body/12.
      const asked = points.find((point) => String(point.id) === view.path[1]);
      return [
        asked && h("ul.list", row(asked)),
        draw(points),
        h("details", h("summary", "Edit or delete"), h("ul.list", points.toReversed().map(row))),
      ];
    }),
  );
}

export function bodyPage(root, view) {
  fill(
    root,
    h(
      ".columns",
      part(
        view,
        "weight",
        "Body weight",
        weightUnit(),
        (points) => lineChart("Body weight", points),
        "Optional. Add a weight to start the line.",
      ),
      part(
        view,
        "sleep",
        "Sleep",
        HOURS,
        (points) => barChart("Hours of sleep", points.slice(-21)),
        "Optional. After a night under 6 hours, that day's session is kept easy.",
      ),
    ),
  );
}
