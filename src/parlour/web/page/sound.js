// The desktop's sounds. A browser lets a page make none until it has been touched.

import { recall, remember } from "./memory.js";

const VOLUME = 0.7;
const buffers = new Map();
let context = null;
let wanted = recall("sound") !== "off";

export const isWanted = () => wanted;

export function toggle() {
  wanted = !wanted;
  remember("sound", wanted ? "on" : "off");
}

for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => (context ??= new AudioContext()).resume(), true);
}

async function load(cue) {
  const response = await fetch(new URL(`../sounds/${cue}.wav`, import.meta.url));
  return context.decodeAudioData(await response.arrayBuffer());
}

export async function play(cue) {
  if (!cue || !wanted || context?.state !== "running") return;
  if (!buffers.has(cue)) buffers.set(cue, load(cue));
  try {
    const source = new AudioBufferSourceNode(context, { buffer: await buffers.get(cue) });
    source.connect(new GainNode(context, { gain: VOLUME })).connect(context.destination);
    source.start();
  } catch {
    buffers.delete(cue); // the connection may be back next time
  }
}
