// Adding, changing, merging and dismissing a trip, and moving payments in and out of it.
import { fill, h } from "../../dom.js";
import { dayRange } from "../../format.js";
import { chooseDialog, dialog, editDialog } from "../../forms.js";
import { api } from "../../net.js";
import { iconButton, searchBox, showError, toast } from "../../ui.js";
import { LIST, paymentRow, tripAddress, tripPath } from "./trips_parts.js";

const FIELDS = [
  { name: "name", label: "Name", maxlength: 80, wide: true, hint: "Leave it empty to name the trip by its places." },
  { name: "start", label: "First day", type: "date", required: true },
  { name: "end", label: "Last day", type: "date", required: true },
];

export function addTrip() {
  async function save(values) {
    const added = await api.post("/api/trips", values);
    toast(`Added ${added.name}.`);
    location.hash = tripAddress(added);
  }
  return editDialog("Add a trip", FIELDS, {}, save, { label: "Add" });
}

export function editTrip(trip) {
  async function save(values) {
    const changed = await api.patch(tripPath(trip), values);
    // The address names a day that the trip has before and after, so that it outlasts an Undo.
    const shared = changed.start > trip.start && changed.start <= trip.end ? changed.start : trip.start;
    location.replace(changed.start <= shared && shared <= changed.end ? `${LIST}/${shared}` : tripAddress(changed));
  }
  return editDialog("Edit the trip", FIELDS, trip, save);
}

export async function mergeTrip(trip) {
  const options = trip.neighbours.map((other) => ({
    value: other.start,
    label: `${other.name}, ${dayRange(other.start, other.end)}`,
  }));
  const other = await chooseDialog("Merge with another trip", "They become one, with the days between them.", options);
  if (!other) return;
  await api.post(`${tripPath(trip)}/merge`, { other });
  toast("Merged.");
}

export async function dismissTrip(trip) {
  await api.delete(tripPath(trip));
  toast(`Dismissed ${trip.name}.`);
  location.replace(LIST);
}

export async function movePayment(trip, payment, included) {
  await api.put(`${tripPath(trip)}/payments/${payment.id}`, { included });
  toast(`${payment.merchant} is ${included ? "now" : "no longer"} part of the trip.`);
}

export function addPayments(trip) {
  const list = h("ul.list.trip-payments");
  const search = searchBox("Search for a payment", load, { maxlength: 200 });
  function row(payment) {
    const add = () => movePayment(trip, payment, true).then(load);
    return paymentRow(payment, iconButton("plus", `Add ${payment.merchant}`, add), { dated: true });
  }
  async function load() {
    const q = search.value;
    const { payments } = await api.get(`${tripPath(trip)}/others`, { q });
    if (q === search.value) fill(list, payments.length ? payments.map(row) : h("li.muted", "No other payment fits."));
  }
  load().catch(showError);
  return dialog("Add a payment", () => [search, list]);
}
