// An ESLint rule: globals and members that one of the oldest browsers lacks.
// eslint-plugin-compat sees only members of globals, and so misses `form.requestSubmit()`.

import { check, lacking, tables } from "./support.mjs";

const { api } = tables;
const { builtins } = tables.javascript;

const GLOBALS = { ...api.Window, ...api, ...builtins };
const KNOWN_OBJECTS = { window: GLOBALS, navigator: api.Navigator, document: api.Document, screen: api.Screen };

// An object's type isn't known, so a member counts as missing if no type at all has one of that name. Types that are
// missing whole are left out: their members have everyday names, and can only be reached through something missing.
const MEMBERS = new Map();
for (const type of [...Object.values(api), ...Object.values(builtins)]) {
  if (lacking(type).length || type === builtins.Iterator) continue;
  for (const [name, member] of Object.entries(type)) {
    if (!MEMBERS.has(name) || !lacking(member).length) MEMBERS.set(name, member);
  }
}

const makesIterator = ({ type, callee, arguments: given }) =>
  type === "CallExpression" &&
  (callee.property?.name === "matchAll" || (/^(keys|values|entries)$/.test(callee.property?.name) && !given.length));

export default {
  create(context) {
    const globals = new Set();

    function member(object, name, isCalled) {
      if (makesIterator(object)) return builtins.Iterator[name];
      const type = globals.has(object) ? (KNOWN_OBJECTS[object.name] ?? GLOBALS[object.name]) : undefined;
      const isOurOwn = !isCalled && name === name.toLowerCase(); // Such as `guess.side`
      return type?.[`${name}_static`] ?? type?.[name] ?? (isOurOwn ? undefined : MEMBERS.get(name));
    }

    return {
      Program(node) {
        const scope = context.sourceCode.getScope(node);
        for (const { identifier } of [...scope.through, ...scope.variables.flatMap(({ references }) => references)]) {
          globals.add(identifier);
          check(context, identifier, identifier.name, GLOBALS[identifier.name]);
        }
      },
      "MemberExpression[computed=false][property.type=Identifier]"(node) {
        const { name } = node.property;
        check(context, node.property, `.${name}`, member(node.object, name, node.parent.callee === node));
      },
      "VariableDeclarator[init] > ObjectPattern > Property[computed=false][key.type=Identifier]"({ key, parent }) {
        check(context, key, `.${key.name}`, member(parent.parent.init, key.name, false));
      },
    };
  },
};
