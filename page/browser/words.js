// The sentences that are needed before Python has started, or when it cannot. The build puts them in.

import wording from "wording";
import { kept } from "static/dom.js";

const known = (tag) => Object.keys(wording["offline-about"]).find((code) => code === tag?.split("-")[0].toLowerCase());

/** The language that was chosen on the page, else the browser's. */
export const language = () => [kept.get("lang"), ...navigator.languages].map(known).find(Boolean) ?? "en";

export function words(key, values = {}) {
  const sentence = wording[`offline-${key}`];
  return (sentence[language()] ?? sentence.en).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
