// Each category of money has a picture and a colour, the same wherever it shows.
import { h } from "./dom.js";
import { capital } from "./format.js";
import { icon } from "./icons.js";

/** A name in icons.js, and a hue in degrees. The categories that most months are made of lie far apart in hue. */
const LOOKS = {
  Bills: ["receipt", 235],
  Cash: ["banknote", 125],
  "Cloud storage": ["cloud", 225],
  Coffee: ["cup", 78],
  Education: ["cap", 275],
  Entertainment: ["ticket", 315],
  Fees: ["percent", 20],
  Fuel: ["pump", 200],
  Giving: ["gift", 0],
  Groceries: ["basket", 148],
  Gym: ["weights", 10],
  Health: ["cross", 15],
  Home: ["sofa", 80],
  Income: ["coins", 155],
  Insurance: ["shield", 205],
  Loans: ["bank", 290],
  Music: ["notes", 170],
  News: ["paper", 250],
  People: ["person", 330],
  "Personal care": ["scissors", 340],
  Pets: ["paw", 70],
  "Phone and internet": ["signal", 285],
  Rent: ["house", 262],
  Restaurants: ["cutlery", 55],
  Savings: ["sprout", 165],
  Shopping: ["bag", 350],
  Software: ["code", 270],
  Streaming: ["screen", 305],
  Subscriptions: ["repeat", 295],
  Takeaway: ["slice", 22],
  Taxes: ["bank", 40],
  Transfer: ["swap", 240],
  Transport: ["bus", 230],
  Travel: ["plane", 190],
  Utilities: ["bolt", 92],
};

/** A category of the user's own gets a hue from its letters. */
function lookOf(written) {
  const category = capital(written.toLowerCase());
  if (category === "Other") return ["more", null];
  if (Object.hasOwn(LOOKS, category)) return LOOKS[category];
  return ["tag", [...category].reduce((hue, letter) => (hue * 31 + letter.codePointAt(0)) % 360, 0)];
}

/** Makes the category's colour the accent of `element`, and returns it. */
export function inColourOf(category, element) {
  const [, hue] = lookOf(category);
  element.classList.add("hued");
  element.style.setProperty(hue === null ? "--chroma" : "--hue", hue ?? 0);
  return element;
}

export const categoryIcon = (category) => icon(lookOf(category)[0]);

export const categoryMark = (category) =>
  inColourOf(category, h("span.mark", { title: category }, categoryIcon(category)));
