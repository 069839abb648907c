// The editor's tree. A node is {id, card, numbers, kids}; one with no card is a gap that waits for a card.

export const setup = JSON.parse(document.getElementById("editor-setup").textContent);
export const branchesOf = (node) => setup.cards[node.card]?.branches ?? [];
export const takesNumbers = (node) => setup.cards[node.card]?.numbered ?? false;
export const lacksNumbers = (node) => takesNumbers(node) && !node.numbers.length;
export const unfinished = (node) => !node.card || lacksNumbers(node);

// Random, so that nodes made after a reload don't clash with the saved ones.
export const gap = () => ({ id: Math.random().toString(36).slice(2, 11), card: null, numbers: [], kids: [] });

export function fromProgram(program) {
  const node = { ...gap(), card: program?.card ?? null, numbers: program?.numbers ?? [] };
  return { ...node, kids: branchesOf(node).map((branch) => fromProgram(program[branch])) };
}

export function toProgram(node) {
  if (!node.card) return null;
  const kids = branchesOf(node).map((branch, index) => [branch, toProgram(node.kids[index])]);
  return { card: node.card, ...(node.numbers.length && { numbers: node.numbers }), ...Object.fromEntries(kids) };
}

export const sameCards = (a, b) => JSON.stringify(toProgram(a)) === JSON.stringify(toProgram(b));

// Every node with where it hangs, in order of place.
export function spots(node, parent = null, branch = "", row = 0) {
  const spot = { node, parent, branch, row };
  return [spot, ...node.kids.flatMap((kid, index) => spots(kid, spot, branchesOf(node)[index], row + 1))];
}

export const finished = (tree) => !spots(tree).some(({ node }) => unfinished(node));

// In the player's language.
export function toText(tree) {
  const line = ({ node, branch, row }) =>
    "  ".repeat(row) +
    (branch && `${setup.words.typedBranches[branch]}: `) +
    [setup.cards[node.card]?.typed ?? "?", ...node.numbers].join(" ");
  return spots(tree).map(line).join("\n") + "\n";
}

export function replaced(tree, id, node) {
  return tree.id === id ? node : { ...tree, kids: tree.kids.map((kid) => replaced(kid, id, node)) };
}

// The node with another card on it, keeping its numbers and as many of the cards below it as fit.
export function withCard(old, card) {
  const node = { id: old.id, card };
  return {
    ...node,
    numbers: takesNumbers(node) ? old.numbers : [],
    kids: branchesOf(node).map((_, index) => old.kids[index] ?? gap()),
  };
}

// A new card with the node below it, as its NO or its THEN.
export function beneath(node, card) {
  const above = withCard(gap(), card);
  return { ...above, kids: [...above.kids.slice(0, -1), node] };
}
