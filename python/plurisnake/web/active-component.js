// A page may hold several components. Keys and dialogs belong to the one last mounted or used.

let active = null;

export function trackUse(root, signal) {
  active = root;
  for (const type of ["pointerdown", "focusin"]) {
    root.addEventListener(type, () => (active = root), { capture: true, signal });
  }
}

/** Whether this element's component should respond to the keyboard. */
export const isActive = (element) =>
  element.isConnected && (!active?.isConnected || active.contains(element));

/** Where a dialog goes: a component in a shadow root has its styles only there. */
export function dialogParent() {
  const parent = active?.isConnected && active.getRootNode();
  return parent instanceof ShadowRoot ? parent : document.body;
}
