// A pane that scrolls as any other does, and can also be dragged with a mouse and zoomed.

const ZOOM = { least: 0.25, most: 2.5, step: 1.25 };
const DRAG_THRESHOLD = 4;

function panZoom(content) {
  const extent = h("div.extent", content);
  const pane = h("div.pane", extent);
  let zoom = 1, size = { width: 0, height: 0 }, dragged = false;

  const fittingZoom = () => Math.min(1, pane.clientWidth / size.width, pane.clientHeight / size.height);

  function resize(next = size) {
    size = next;
    Object.assign(content.style, { width: `${size.width}px`, height: `${size.height}px`, transform: `scale(${zoom})` });
    Object.assign(extent.style, { width: `${size.width * zoom}px`, height: `${size.height * zoom}px` });
  }

  function zoomBy(factor, x = pane.clientWidth / 2, y = pane.clientHeight / 2) {
    const ratio = clamp(zoom * factor, Math.min(ZOOM.least, fittingZoom()), ZOOM.most) / zoom;
    const [left, top] = [(pane.scrollLeft + x) * ratio - x, (pane.scrollTop + y) * ratio - y];
    zoom *= ratio;
    resize();
    pane.scrollTo(left, top);
  }

  function fit() {
    zoomBy(fittingZoom() / zoom);
    pane.scrollTo(0, 0);
  }

  pane.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const box = pane.getBoundingClientRect();
    zoomBy(Math.exp(-clamp(event.deltaY, -30, 30) / 150), event.clientX - box.left, event.clientY - box.top);
  }, { passive: false });

  pane.addEventListener("pointerdown", (down) => {
    dragged = false;
    const onScrollBar = down.target === pane && (down.offsetX >= pane.clientWidth || down.offsetY >= pane.clientHeight);
    if (down.pointerType !== "mouse" || down.button !== 0 || onScrollBar) return;
    const [left, top] = [pane.scrollLeft, pane.scrollTop];
    const move = (event) => {
      const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
      dragged ||= Math.hypot(dx, dy) > DRAG_THRESHOLD;
      if (dragged) pane.scrollTo(left - dx, top - dy);
    };
    addEventListener("pointermove", move);
    addEventListener("pointerup", () => removeEventListener("pointermove", move), { once: true });
  });
  pane.addEventListener("click", (event) => dragged && event.stopPropagation(), true);

  return { pane, resize, fit, zoomIn: () => zoomBy(ZOOM.step), zoomOut: () => zoomBy(1 / ZOOM.step), reset: () => zoomBy(1 / zoom) };
}
