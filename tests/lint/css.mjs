// An ESLint rule: CSS that one of the oldest browsers lacks. Stylelint's plugins miss units, keywords and prefixes.

import { check, tables } from "./support.mjs";

const { properties, selectors, types, "at-rules": atRules } = tables.css;

const FUNCTIONS = { ...types, ...types.color, ...types.image, ...types.gradient, ...types["basic-shape"] };
const UNIT_FAMILIES = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
];
const unit = (name) => types.length[UNIT_FAMILIES.find(([start]) => start.test(name))?.[1] ?? name];

export default {
  meta: { schema: [{ type: "object" }] },
  create(context) {
    const { sourceCode } = context;
    const harmless = context.options[0]?.harmless ?? [];

    function need(node, name, feature, prefixes) {
      const around = sourceCode
        .getAncestors(node)
        .flatMap((outer) => (outer.type === "Atrule" ? `@${outer.name}` : []));
      if (around.includes("@supports") || [name, ...around].some((each) => harmless.includes(each))) return;
      check(context, node, name, feature, prefixes);
    }

    return {
      "Block > Declaration"(node) {
        const { property } = node;
        if (property.startsWith("-webkit-")) return; // Meant for some browsers only.
        const beside = [...sourceCode.getParent(node).children].map((other) => other.property);
        const prefixes = ["-webkit-", "-moz-"].filter((prefix) => beside.includes(prefix + property));
        need(node, property, properties[property], prefixes);
        if (harmless.includes(property)) return;

        // Read as text, since the parser leaves a custom property's value whole.
        const value = sourceCode.getText(node.value).replace(/"[^"]*"|url\(.*?\)|--[\w-]+|#\w+/g, "");
        for (const [, digit, word, call] of value.matchAll(/(\d?)([a-z][a-z-]*)(\(?)/g)) {
          if (call) need(node, `${word}()`, FUNCTIONS[word]);
          else if (digit) need(node, word, unit(word));
          else if (!prefixes.length) need(node, `${property}: ${word}`, properties[property]?.[word]);
        }
      },
      PseudoClassSelector: (node) => need(node, `:${node.name}`, selectors[node.name]),
      PseudoElementSelector: (node) => need(node, `::${node.name}`, selectors[node.name]),
      "Nth[selector]": (node) => need(node, ":nth-child(of)", selectors["nth-child"].of_syntax),
      "Rule Rule, Rule Atrule": (node) => need(node, "Nesting", selectors.nesting),
      Atrule: (node) => need(node, `@${node.name}`, atRules[node.name]),
      Feature: (node) => need(node, node.name, atRules.media[node.name]),
      FeatureRange: (node) => need(node, "A media range", atRules.media.range_syntax),
    };
  },
};
