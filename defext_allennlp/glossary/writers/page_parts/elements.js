const byId = id => document.getElementById(id);

/** Strings among `children` go in through `append`, which never reads them as markup. */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

/** Changes nothing if the text is there already, so that a screen reader does not repeat it. */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Moves only the children that are out of place, since one that moves loses the focus. */
function arrange(parent, children) {
  const kept = new Set(children);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

const counted = (count, one, many = `${one}s`) =>
  `${count ? count.toLocaleString("en") : "No"} ${count === 1 ? one : many}`;
