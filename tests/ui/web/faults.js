// What a player could not read or reach on the page as it now is. `zoom` is the screen's pixels to one of the page's.
({ thumb, zoom }) => {
  const faults = [];
  const top = document.querySelector("dialog") || document.getElementById("page");
  const all = (selector) => Array.from(top.querySelectorAll(selector));
  const isShown = (each) => !each.closest(".unseen, .gathered") && each.checkVisibility({ visibilityProperty: true });
  const called = (each) => (each.ariaLabel || each.textContent || each.className).slice(0, 40);

  // The part of a box that is in sight. What a scroll would not bring there is a fault.
  function inSight(element, { left, top: upper, right, bottom }) {
    let box = { left, top: upper, right, bottom };
    for (let each = element; each; each = each.parentElement) {
      const style = getComputedStyle(each);
      if (style.overflowY === "visible" || each === document.body || each === document.documentElement) continue;
      const frame = each.getBoundingClientRect();
      const slack = (bottom - upper) / 5; // a line's box is taller than its letters
      const isCut =
        Math.max(frame.left - box.left, box.right - frame.right) > 1.5 ||
        (["hidden", "clip"].includes(style.overflowY) && Math.max(frame.top - box.top, box.bottom - frame.bottom) > slack);
      if (isCut) faults.push(`cut off: ${called(element)}`);
      box = {
        left: Math.max(box.left, frame.left),
        top: Math.max(box.top, frame.top),
        right: Math.min(box.right, frame.right),
        bottom: Math.min(box.bottom, frame.bottom),
      };
      if (box.right <= box.left || box.bottom <= box.top) return null;
    }
    return box;
  }

  const pieces = [];
  const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, element] = [texts.currentNode, texts.currentNode.parentElement];
    if (!text.data.trim() || !isShown(element) || element.closest("select")) continue;
    const size = parseFloat(getComputedStyle(element).fontSize) * zoom;
    if (size < 13.95) faults.push(`${size.toFixed(1)} px: ${called(element)}`);
    const range = new Range();
    range.selectNode(text);
    for (const line of range.getClientRects()) {
      const [box, slack] = [inSight(element, line), line.height / 5];
      const holder = element.closest(".button, .call, .plate, .score, .row")?.getBoundingClientRect() ?? line;
      if (box && Math.max(holder.left - box.left, box.right - holder.right) > 1.5) faults.push(`spills: ${called(element)}`);
      if (box) pieces.push({ element, ...box, top: box.top + slack, bottom: box.bottom - slack });
    }
  }
  for (const element of all(".played, .tool, .avatar, .button, .call, .plate, .score, .question, .bubble, select").filter(isShown)) {
    const box = inSight(element, element.getBoundingClientRect());
    if (box) pieces.push({ element, ...box });
  }
  const together = (element) => element.closest(".bubble, .seat, .chair, .book");
  pieces.forEach((one, at) => {
    for (const other of pieces.slice(at + 1)) {
      const [first, second] = [one.element, other.element];
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      const isOneThing = first.contains(second) || second.contains(first) || (together(first) ?? first) === together(second);
      if (Math.min(across, down) * zoom > 3 && !isOneThing) faults.push(`overlap: ${called(first)} | ${called(second)}`);
    }
  });

  for (const card of all(".played").filter(isShown)) {
    if (card.offsetWidth < Math.floor(innerWidth / 9)) faults.push(`a card of ${card.offsetWidth} px`);
  }
  const narrowest = thumb * Math.min(1, 13 / all(".held").length);
  for (const each of all(".table button, .table .score").filter(isShown)) {
    const box = each.getBoundingClientRect();
    const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (each.dataset.move && Math.min(box.width, box.height) * zoom < narrowest - 0.5) faults.push(`too small: ${called(each)}`);
    if (!each.contains(hit) && !each.hasAttribute("data-fresh")) faults.push(`covered: ${called(each)}`);
  }
  return Array.from(new Set(faults));
};
