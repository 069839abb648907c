// What the oldest browsers lack, by MDN's tables. package.json names those browsers.

import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
export const tables = require("@mdn/browser-compat-data");

const OLDEST = require("../../package.json").browserslist.map((line) =>
  line.replace("ios_saf", "safari_ios").split(" "),
);

// "≤37" is a version, and "preview" and false are none.
const reached = (version, since) => String(since).replace("≤", "").localeCompare(version, "en", { numeric: true }) <= 0;

function has([browser, version], feature, prefixes) {
  return [feature.__compat.support[browser] ?? []]
    .flat()
    .filter((way) => !way.flags && !way.alternative_name && (!way.prefix || prefixes.includes(way.prefix)))
    .some((way) => reached(version, way.version_added) && !reached(version, way.version_removed));
}

/** The browsers that lack a feature of the tables. `prefixes` are those under which the code asks for it too. */
export function lacking(feature, prefixes = []) {
  return feature?.__compat ? OLDEST.filter((browser) => !has(browser, feature, prefixes)) : [];
}

export function check(context, node, name, feature, prefixes) {
  const browsers = lacking(feature, prefixes).map((browser) => browser.join(" "));
  if (browsers.length) context.report({ node, message: `${name} is missing from ${browsers.join(", ")}.` });
}
