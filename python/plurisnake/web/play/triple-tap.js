// Detects a triple tap anywhere on the page, except on a control.

const SERIES_MS = 700;
const NEXT_TAP_MS = 400;
const RADIUS_PX = 30;
const CONTROLS = "a, button, input, select, textarea, summary, label, dialog, [contenteditable]";

const isNear = (one, other) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) <= RADIUS_PX;
const tapOf = ({ clientX, clientY }) => ({ clientX, clientY, time: performance.now() });
const isOnControl = (event) => event.composedPath().some((node) => node.matches?.(CONTROLS));

/** Calls `action` after each triple tap, until `signal` aborts. A drag between taps resets them. */
export function onTripleTap(action, signal) {
  const listen = (type, handle) => addEventListener(type, handle, { capture: true, signal });
  let down = null;
  let taps = [];
  let lastTap = null;

  listen("pointerdown", (event) => {
    down = event.isPrimary && event.button === 0 && !isOnControl(event) ? event : null;
  });
  listen("pointermove", (event) => {
    if (down && !isNear(down, event)) down = null;
  });
  listen("pointerup", (event) => {
    const isRecent = (tap) => performance.now() - tap.time < SERIES_MS && isNear(tap, event);
    taps = down && isNear(down, event) ? [...taps.filter(isRecent), tapOf(event)] : [];
    if (taps.length < 3) return;
    taps = [];
    lastTap = null;
    action();
    lastTap = tapOf(event);
  });
  // The third tap's click, or a fourth tap, would press whatever `action` put under the finger.
  listen("click", (event) => {
    const isStray =
      lastTap && performance.now() - lastTap.time < NEXT_TAP_MS && isNear(lastTap, event);
    if (!isStray) return;
    lastTap = tapOf(event);
    event.preventDefault();
    event.stopPropagation();
  });
}
