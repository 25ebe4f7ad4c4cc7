// For a player who is looking at something else: a sound calls them back.
import type { JSX } from "preact";
import { withStorage } from "../../shell/profile.js";

const KEY = "tictactoe:sound";
const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.14;
const VOLUME = 0.08;

let isOn = withStorage(() => localStorage.getItem(KEY)) !== "off";
let audio: AudioContext | undefined;

// A browser lets sound start only from a click, so each click makes it ready for later.
addEventListener("click", prepare);

function prepare(): void {
  if (!isOn || !("AudioContext" in window)) return;
  audio ??= new AudioContext();
  // Without a sound device it is refused, and the page stays silent.
  audio.resume().catch(() => {});
}

/** Plays two quiet notes, if sound is on. */
export function chime(): void {
  if (!isOn || !audio) return;
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + 2 * NOTE_SECONDS;
    const [tone, loudness] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    loudness.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(VOLUME / 100, end);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}

/** Turns the sound on and off, for this browser. */
export function SoundSwitch(): JSX.Element {
  const toggle = (): void => {
    isOn = !isOn;
    prepare();
    chime();
    withStorage(() => localStorage.setItem(KEY, isOn ? "on" : "off"));
  };
  return (
    <label class="sound-switch dim">
      <input type="checkbox" defaultChecked={isOn} onChange={toggle} /> Call me with a sound
    </label>
  );
}
