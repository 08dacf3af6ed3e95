// The ribbon that joins the lit sentence to those of its passages that are in view.

/** Draw in the element `svg`, from a sentence to its marks in `source`. */
export function drawRibbon(svg, sentence, source) {
  const shapes = [];
  if (sentence && svg.checkVisibility()) {
    const origin = svg.getBoundingClientRect();
    const list = sentence.node.parentElement;
    const from = visiblePart([sentence.node], list, origin);
    const left = list.getBoundingClientRect().right - origin.left;
    const edge = source.pane.getBoundingClientRect().left - origin.left;
    const gutterStart = svg.parentElement.firstElementChild.getBoundingClientRect().right;
    const bend = gutterStart - origin.left;
    const right = edge + 20;
    const middle = (bend + right) / 2;
    for (const passage of from ? sentence.passages : []) {
      const to = visiblePart(source.marksOf(passage), source.pane, origin);
      if (!to) continue;
      shapes.push(
        `M${left} ${from.top}H${bend}C${middle} ${from.top} ${middle} ${to.top} ${right} ${to.top}`,
        `V${to.bottom}C${middle} ${to.bottom} ${middle} ${from.bottom} ${bend} ${from.bottom}H${left}Z`,
      );
    }
    svg.setAttribute("class", sentence.colour);
  }
  svg.firstElementChild.setAttribute("d", shapes.join(""));
}

/** The top and bottom of what `scroller` shows of `nodes`, measured from `origin`, or null. */
function visiblePart(nodes, scroller, origin) {
  if (!nodes.length) return null;
  const view = scroller.getBoundingClientRect();
  const top = Math.max(view.top, nodes[0].getBoundingClientRect().top);
  const bottom = Math.min(view.bottom, nodes.at(-1).getBoundingClientRect().bottom);
  return top < bottom ? { top: top - origin.top, bottom: bottom - origin.top } : null;
}
