// Pans and zooms the canvas.

const [leastZoom, mostZoom] = [0.1, 2];

/** @typedef {{x: number, y: number, width: number, height: number}} Area */

export class Viewport {
  x = 0;
  y = 0;
  zoom = 1;
  /** Until someone pans or zooms, the view is kept fitted to the flow. */
  isFitted = true;
  onzoom = () => {};

  /** @param {HTMLElement} frame @param {HTMLElement} world */
  constructor(frame, world) {
    this.frame = frame;
    this.world = world;
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 16;
    if (event.ctrlKey || event.metaKey) this.zoomBy(2 ** (Math.max(-30, Math.min(30, -event.deltaY * unit)) / 100), this.toWorld(event));
    else this.panBy(-event.deltaX * unit, -event.deltaY * unit);
  }

  /** @param {{clientX: number, clientY: number}} event */
  toWorld({ clientX, clientY }) {
    const { left, top } = this.frame.getBoundingClientRect();
    return { x: (clientX - left - this.x) / this.zoom, y: (clientY - top - this.y) / this.zoom };
  }

  get centre() {
    return { x: (this.frame.clientWidth / 2 - this.x) / this.zoom, y: (this.frame.clientHeight / 2 - this.y) / this.zoom };
  }

  /** @param {number} dx @param {number} dy */
  panBy(dx, dy) {
    this.#set(this.x + dx, this.y + dy, this.zoom, false);
  }

  /** @param {number} factor @param {Point} fixed the point of the world that stays where it is */
  zoomBy(factor, fixed = this.centre) {
    const zoom = Math.max(leastZoom, Math.min(mostZoom, this.zoom * factor));
    this.#set(this.x + fixed.x * (this.zoom - zoom), this.y + fixed.y * (this.zoom - zoom), zoom, false);
  }

  /** @param {Area} area */
  fit({ x, y, width, height }) {
    const { clientWidth, clientHeight } = this.frame;
    const zoom = Math.max(leastZoom, Math.min(1, (clientWidth - 88) / width, (clientHeight - 130) / height));
    this.#set(clientWidth / 2 - (x + width / 2) * zoom, clientHeight / 2 - (y + height / 2) * zoom, zoom, true);
  }

  /** Pans no more than it takes to show an area. @param {Area} area */
  reveal({ x, y, width, height }) {
    const shift = (/** @type {number} */ start, /** @type {number} */ length, /** @type {number} */ room) =>
      start < 0 ? 40 - start : start + length > room ? room - 40 - start - length : 0;
    const dx = shift(x * this.zoom + this.x, width * this.zoom, this.frame.clientWidth);
    const dy = shift(y * this.zoom + this.y, height * this.zoom, this.frame.clientHeight);
    if (dx || dy) this.panBy(dx, dy);
  }

  /** @param {number} x @param {number} y @param {number} zoom @param {boolean} isFitted */
  #set(x, y, zoom, isFitted) {
    Object.assign(this, { x, y, zoom, isFitted });
    this.world.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${zoom})`;
    this.onzoom();
  }
}
