// Pans and zooms a canvas by mouse, touch and keyboard.
import type { Box, Point } from "marrow";

const keyMoves: Record<string, Point | undefined> = {
  ArrowLeft: { x: 40, y: 0 },
  ArrowRight: { x: -40, y: 0 },
  ArrowUp: { x: 0, y: 40 },
  ArrowDown: { x: 0, y: -40 },
};
const keyZooms: Record<string, number | undefined> = { "+": 1.25, "=": 1.25, "-": 0.8 };

export class Camera {
  readonly #canvas: HTMLCanvasElement;
  readonly #pointers = new Map<number, Point>();
  #subject: Box = { min: { x: -1, y: -1 }, max: { x: 1, y: 1 } };
  /** From the subject's centre, in the world. */
  #offset: Point = { x: 0, y: 0 };
  /** At 1 the subject fits the canvas, whatever size that is given. */
  #zoom = 1;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
    });
    canvas.addEventListener("lostpointercapture", (event) => this.#pointers.delete(event.pointerId));
    canvas.addEventListener("pointermove", this.#drag);
    canvas.addEventListener("keydown", this.#press);
    canvas.addEventListener("wheel", this.#scroll, { passive: false });
  }

  /** Shows all of the subject, or of the last one. */
  fit(subject = this.#subject): void {
    this.#subject = subject;
    this.#offset = { x: 0, y: 0 };
    this.#zoom = 1;
  }

  /** The part of the world that fills the canvas. */
  get area(): Box {
    const { min, max } = this.#subject;
    const [x, y] = [(min.x + max.x) / 2 + this.#offset.x, (min.y + max.y) / 2 + this.#offset.y];
    const [reachX, reachY] = [
      (this.#canvas.clientWidth * this.#unit) / 2,
      (this.#canvas.clientHeight * this.#unit) / 2,
    ];
    return { min: { x: x - reachX, y: y - reachY }, max: { x: x + reachX, y: y + reachY } };
  }

  /** The world's units in one CSS pixel. */
  get #unit(): number {
    const { min, max } = this.#subject;
    const [width, height] = [this.#canvas.clientWidth || 1, this.#canvas.clientHeight || 1];
    return (1.12 * Math.max((max.x - min.x) / width, (max.y - min.y) / height, 1e-6)) / this.#zoom;
  }

  #pan({ x, y }: Point): void {
    this.#offset.x -= x * this.#unit;
    this.#offset.y += y * this.#unit;
  }

  /** Keeps what is at that pixel where it is. */
  #zoomAt({ x, y }: Point, factor: number): void {
    const fromCentre = { x: x - this.#canvas.clientWidth / 2, y: y - this.#canvas.clientHeight / 2 };
    this.#pan({ x: -fromCentre.x, y: -fromCentre.y });
    this.#zoom = Math.min(Math.max(this.#zoom * factor, 0.05), 500);
    this.#pan(fromCentre);
  }

  readonly #drag = (event: PointerEvent): void => {
    const before = this.#pointers.get(event.pointerId);
    if (before === undefined) return;
    const now = { x: event.offsetX, y: event.offsetY };
    const other = [...this.#pointers.values()].find((point) => point !== before);
    this.#pointers.set(event.pointerId, now);
    this.#pan({ x: (now.x - before.x) / this.#pointers.size, y: (now.y - before.y) / this.#pointers.size });
    if (other === undefined) return;
    const gapFrom = (point: Point): number => Math.hypot(point.x - other.x, point.y - other.y) || 1;
    this.#zoomAt({ x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 }, gapFrom(now) / gapFrom(before));
  };

  readonly #scroll = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.#zoomAt({ x: event.offsetX, y: event.offsetY }, Math.exp(-pixels / 600));
  };

  readonly #press = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [move, zoom] = [keyMoves[event.key], keyZooms[event.key]];
    if (move) this.#pan(move);
    else if (zoom) this.#zoomAt({ x: this.#canvas.clientWidth / 2, y: this.#canvas.clientHeight / 2 }, zoom);
    else if (event.key === "0") this.fit();
    else return;
    event.preventDefault();
  };
}
