// The profile's fields, shared by the first-run step and the settings.

function countryOptions(countries) {
  const names = new Intl.DisplayNames("en", { type: "region" });
  const options = Object.keys(countries).map((code) => [code, names.of(code)]);
  return [["", "Go by the time zone"], ...options.sort((a, b) => a[1].localeCompare(b[1]))];
}

/** `countries` is the reply of /api/countries. */
export const basics = (countries) => [
  { name: "name", label: "Name", maxlength: 80 },
  { name: "country", label: "Country", options: countryOptions(countries) },
  { name: "timezone", label: "Time zone", required: true, suggestions: Intl.supportedValuesOf("timeZone") },
  { name: "currency", label: "Currency", required: true, suggestions: Intl.supportedValuesOf("currency") },
  {
    name: "units",
    label: "Units",
    options: [
      ["metric", "Metric (km, kg)"],
      ["imperial", "Imperial (miles, lb)"],
    ],
  },
];

export const ALLERGIES = {
  name: "allergies",
  label: "Allergies",
  type: "list",
  wide: true,
  hint: "With commas between, as in: peanuts, shellfish",
};

export const FOOD = [
  ALLERGIES,
  { name: "diet", label: "Diet", type: "list", hint: "As in: vegetarian, gluten-free" },
  { name: "household_size", label: "People you cook for", type: "number", min: 1, max: 30, step: 1, required: true },
  { name: "likes", label: "Likes", type: "list" },
  { name: "dislikes", label: "Dislikes", type: "list" },
  { name: "cooking_minutes", label: "Usual time to cook, in minutes", type: "number", min: 5, max: 600, step: 1 },
];

export const TRAINING = [
  { name: "goals", label: "Goals", type: "lines", hint: "One a line, as in: run a 10k" },
  { name: "injury_limits", label: "Injury limits", type: "lines", hint: "One a line, as in: no overhead pressing" },
  { name: "workouts_per_week", label: "Workouts a week", type: "number", min: 1, max: 21, step: 1 },
];

export const MONEY = [
  { name: "monthly_income", label: "Income a month", type: "money", min: 0 },
  { name: "monthly_budget", label: "Spending budget a month", type: "money", min: 0 },
];
