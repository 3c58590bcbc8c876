// Turns the mouse, fingers and keys into motions of the camera.

/** @import { Motion } from "./rig.js" */

/**
 * @typedef {((motion: Motion) => void) | undefined} Grip Motions count from where it was taken.
 * @typedef {object} Hands
 * @property {() => Grip} hold Takes the camera, unless the scene has yet to be checked.
 * @property {(x: number, y: number) => void} tap With shares of the picture's width and height.
 */

const degreesPerPixel = 0.4;
/** A press that strays by fewer pixels is a click. */
const clickRadius = 4;
export const zoomStep = 1.2;

/** @type {Record<string, number[] | undefined>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number | undefined>} */
const zoomKeys = { "+": zoomStep, "=": zoomStep, "-": 1 / zoomStep };

/** @type {(event: KeyboardEvent) => Motion | undefined} */
function motionOfKey({ key, shiftKey, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return undefined;
  const [arrow, zoom] = [arrows[key], zoomKeys[key]];
  if (!arrow) return zoom ? { zoom } : undefined;
  return shiftKey ? { slide: arrow.map((x) => x / 20) } : { turn: arrow.map((x) => x * 5) };
}

/** @type {(surface: HTMLElement, hands: Hands, press: PointerEvent) => void} */
function followDrag(surface, hands, press) {
  const box = surface.getBoundingClientRect();
  const slides = press.shiftKey || press.button !== 0;
  /** @type {Grip} */
  let move;
  let isClick = true;

  surface.setPointerCapture(press.pointerId);
  surface.onpointermove = (event) => {
    const way = [event.clientX - press.clientX, event.clientY - press.clientY];
    if (!event.isPrimary || (isClick && Math.hypot(...way) < clickRadius)) return;
    isClick = false;
    move ??= hands.hold();
    surface.classList.add("held");
    if (slides) move?.({ slide: way.map((x) => x / box.height) });
    else move?.({ turn: way.map((x) => x * degreesPerPixel) });
  };
  surface.onpointerup = surface.onpointercancel = (event) => {
    surface.onpointermove = surface.onpointerup = surface.onpointercancel = null;
    surface.classList.remove("held");
    if (!isClick || press.button !== 0 || event.type === "pointercancel") return;
    hands.tap((press.clientX - box.left) / box.width, (press.clientY - box.top) / box.height);
  };
}

/**
 * @param {HTMLElement} surface
 * @param {Hands} hands
 */
export function watchGestures(surface, hands) {
  surface.onpointerdown = (press) => press.isPrimary && followDrag(surface, hands, press);
  surface.oncontextmenu = (event) => event.preventDefault();
  surface.addEventListener("keydown", (event) => {
    const motion = motionOfKey(event);
    if (!motion) return;
    event.preventDefault();
    hands.hold()?.(motion);
  });

  // A touchpad's steps are so small that rounding would lose them, so a run of them is summed.
  let wheel = { move: /** @type {Grip} */ (undefined), zoom: 1, at: -Infinity };
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      if (!wheel.move || event.timeStamp - wheel.at > 150)
        wheel = { move: hands.hold(), zoom: 1, at: 0 };
      wheel.at = event.timeStamp;
      wheel.zoom *= zoomStep ** -Math.max(-1, Math.min(1, event.deltaY / 100));
      wheel.move?.({ zoom: wheel.zoom });
    },
    { passive: false },
  );
}
