// Puts parameters into a translated sentence, which names them as Python does: "%(name)s".
export const fill = (wording, facts) => wording.replace(/%\((\w+)\)s/g, (_, name) => facts[name]);

// Items in a row, as the page's language lists them: "a, b, c".
export const listed = (items) =>
  new Intl.ListFormat(document.documentElement.lang, { type: "unit", style: "short" }).format(items);
