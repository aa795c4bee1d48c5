// Tells the app when and where each press was made, and has each one reach Flutter exactly once.
// The app's gate for double taps, dos_app.ui.widgets.double_tap, decides by these reports.

const DRAG_PIXELS = 18; // Flutter takes a longer move for a drag
const CLICK_DELAY_MS = 500; // the browser's own click follows a lifted finger within this

let touches = []; // the last two

function reportTouch(event, place = {}) {
  const touch = { time: (performance.timeOrigin + event.timeStamp) / 1000, ...place };
  touches = [touches.at(-1), touch];
  host.send(JSON.stringify({ touch }));
}

// The page's own check for a double tap. What it does inside a tap, such as opening the file
// picker, cannot wait for the app's gate.
function isSecondTap() {
  const [first, second] = touches;
  const { seconds, finger, mouse } = settings.doubleTap;
  if (!first || second.time - first.time >= seconds) return false;
  return Math.hypot(second.x - first.x, second.y - first.y) < (second.by === "mouse" ? mouse : finger);
}

// With the accessibility tree on, Flutter gets a tap twice, as pointer events and as a click, and
// picks one by timers. On a slow phone it then takes both, or neither, or takes them out of order.
// So the pointer is cancelled as it lifts, and the one click that Flutter gets is ours.
const downOnButton = new Map(); // by pointer
let ourClickAt = -Infinity;
let isClicking = false;

function clickInstead(down, up) {
  up.stopPropagation();
  const { pointerId, pointerType, clientX, clientY } = up;
  const pointer = { pointerId, pointerType, clientX, clientY, bubbles: true };
  down.target.dispatchEvent(new PointerEvent("pointercancel", pointer));
  ourClickAt = up.timeStamp;
  isClicking = true;
  down.target.click();
  isClicking = false;
}

const pressListeners = {
  pointerdown(event) {
    const isButton = event.button === 0 && event.target.hasAttribute?.("flt-tappable");
    downOnButton.set(event.pointerId, isButton && event);
  },
  pointercancel: (event) => downOnButton.delete(event.pointerId),
  pointerup(up) {
    reportTouch(up, { x: up.clientX, y: up.clientY, by: up.pointerType });
    const down = downOnButton.get(up.pointerId);
    downOnButton.delete(up.pointerId);
    if (!down?.target?.isConnected) return;
    const moved = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY);
    if (moved < DRAG_PIXELS) clickInstead(down, up);
  },
  click(event) {
    if (isClicking || !event.target.closest?.("[flt-tappable]")) return;
    const isEcho = event.isTrusted && event.timeStamp - ourClickAt < CLICK_DELAY_MS;
    if (isEcho) event.stopPropagation();
    else reportTouch(event); // from a screen reader or a script
  },
  keydown(event) {
    ourClickAt = -Infinity;
    reportTouch(event);
  },
};
for (const [kind, listener] of Object.entries(pressListeners)) {
  addEventListener(kind, listener, { capture: true });
}
