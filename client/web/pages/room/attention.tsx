// For a player who is looking at something else: the server is told, and a sound calls them back.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Client } from "../../../api/client.js";
import { ignoreFailure } from "../../../view-models/failures.js";

const reporting = new WeakSet<Client>();

/** Tells the server whenever the page is hidden or shown, from now until the client closes. */
export function reportVisibility(client: Client): void {
  if (reporting.has(client)) return;
  reporting.add(client);
  const report = (): void => {
    if (client.status === "closed") document.removeEventListener("visibilitychange", report);
    else void client.setHidden(document.hidden).catch(ignoreFailure);
  };
  document.addEventListener("visibilitychange", report);
  if (document.hidden) report();
}

const KEY = "tictactoe:sound";
const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.14;
const VOLUME = 0.08;

let isOn = wasLeftOn();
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
  const [isChecked, setChecked] = useState(isOn);
  const toggle = (): void => {
    isOn = !isChecked;
    setChecked(isOn);
    prepare();
    chime();
    try {
      localStorage.setItem(KEY, isOn ? "on" : "off");
    } catch {
      // The page says already that storage is blocked.
    }
  };
  return (
    <label class="sound-switch dim">
      <input type="checkbox" checked={isChecked} onChange={toggle} /> Call me with a sound
    </label>
  );
}

function wasLeftOn(): boolean {
  try {
    return localStorage.getItem(KEY) !== "off";
  } catch {
    return true;
  }
}
