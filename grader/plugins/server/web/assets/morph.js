// Brings an element up to date in place. What is typed, chosen, unfolded or focused in it stays,
// since a browser lets a field's attributes govern only until the reader has touched it.

const READERS_OWN = ["open", "style"];

function morph(shown, newer) {
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.nodeValue !== newer.nodeValue) shown.nodeValue = newer.nodeValue;
  } else if (!shown.hasAttribute("data-own")) {
    morphAttributes(shown, newer);
    morphChildren(shown, newer);
  }
}

function morphAttributes(shown, newer) {
  for (const name of new Set([...shown.getAttributeNames(), ...newer.getAttributeNames()])) {
    const value = newer.getAttribute(name);
    if (READERS_OWN.includes(name) || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
}

// A child goes with the one that has its id, or else with the next of its kind.
function morphChildren(shown, newer) {
  const kind = (node) => `${node.nodeName} ${node.getAttribute?.("id") ?? ""}`;
  const spare = new Map();
  for (const node of shown.childNodes) {
    if (!spare.has(kind(node))) spare.set(kind(node), []);
    spare.get(kind(node)).push(node);
  }
  const wanted = [...newer.childNodes].map((node) => {
    const known = spare.get(kind(node))?.shift();
    if (known) morph(known, node);
    return known ?? node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  // Moving a node would close its open list and take its focus, so the others move around it.
  const inUse = wanted.find((node) => node.contains(document.activeElement));
  let next = shown.firstChild;
  for (const node of wanted) {
    if (node === next || node === inUse) next = node.nextSibling;
    else shown.insertBefore(node, next);
  }
}
