/** A frame's events, by their type. */
export const eventsOf = (frame) =>
  Object.fromEntries(frame.events.map((event) => [event.type, event]));
