// The current step and the playback timer. It drives the board panels, and fires "change".

import { clamp } from "../drawing/shapes.js";
import { lastStep } from "./line.js";

const REST_MS = 450;
const LONGEST_RECORDED_GAP_MS = 10_000;

export class Playback extends EventTarget {
  step = 0;
  last = 0;
  playing = false;
  speed = 1;
  /** Whether to keep the recorded pace. */
  paced = false;

  #lines = [];
  #panels = [];
  #timer;

  load(lines, panels, step) {
    this.#lines = lines;
    this.#panels = panels;
    this.last = Math.max(...lines.map(lastStep));
    this.seek(step);
  }

  get hasTimes() {
    return this.#lines.some((line) => line.times);
  }

  /** Jumps to a step, with no animation. */
  seek(step) {
    this.#go(step, false, (panel) => panel.show(this.step));
  }

  /** Goes to a step by showing its move, from a beat on. */
  watch(step, beat = 0) {
    if (step > this.last) return;
    this.#go(step, false, (panel) => panel.advance(this.step, this.speed, beat));
  }

  back() {
    if (this.step > 0)
      this.#go(this.step - 1, false, (panel) => panel.retreat(this.step, this.speed));
  }

  toggle() {
    if (this.playing) return this.#go(this.step, false);
    if (this.step === this.last) this.seek(0);
    this.#go(this.step, true);
    this.#schedule(0);
  }

  set(settings) {
    Object.assign(this, settings);
    if (this.playing) this.#schedule(REST_MS);
    this.dispatchEvent(new Event("change"));
  }

  #go(step, playing, draw = () => {}) {
    clearTimeout(this.#timer);
    this.step = clamp(step, 0, this.last);
    this.playing = playing && this.step < this.last;
    for (const panel of this.#panels) {
      panel.isSilent = this.playing;
      draw(panel);
    }
    this.dispatchEvent(new Event("change"));
  }

  /** Plays the next move after `wait`, or at the recorded pace after as long as its player took. */
  #schedule(wait) {
    clearTimeout(this.#timer);
    if (!this.playing) return;
    const step = this.step + 1;
    const duration = Math.max(...this.#panels.map((panel) => panel.duration(step)));
    // Speed up the animation if the next move came sooner, so that a bot's pace is visible.
    const hurry = Math.max(1, duration / Math.max(this.#recordedGap(step + 1) ?? duration, 1));
    const play = () => {
      this.#go(step, true, (panel) => panel.advance(step, this.speed * hurry));
      this.#schedule(duration + REST_MS);
    };
    this.#timer = setTimeout(play, (this.#recordedGap(step) ?? wait) / this.speed);
  }

  #recordedGap(step) {
    const times = this.paced ? this.#lines.find((line) => line.times?.length >= step)?.times : null;
    return times
      ? clamp(times[step - 1] - (times[step - 2] ?? 0), 0, LONGEST_RECORDED_GAP_MS)
      : null;
  }
}
