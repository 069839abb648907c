// Puts parameters into a translated sentence, which names them as Python does: "%(name)s".
export const fill = (wording, facts) => wording.replace(/%\((\w+)\)s/g, (_, name) => facts[name]);
