const PITCH_HZ = 880,
  LENGTH_S = 0.16;
let audio;

// Phones allow sound only once a finger has lifted, so this gets ready before the first beep is pressed.
function wake() {
  if (!window.AudioContext) return;
  if (navigator.audioSession) navigator.audioSession.type = "playback"; // Or an iPhone's silent switch mutes it.
  audio ??= new AudioContext();
  audio.resume();
}

export function prepareSound() {
  for (const event of ["pointerup", "keyup"]) document.addEventListener(event, wake);
}

export function beep() {
  wake();
  if (!audio) return;
  const tone = new OscillatorNode(audio, { type: "square", frequency: PITCH_HZ });
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.setTargetAtTime(0, audio.currentTime + LENGTH_S, 0.01);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 2 * LENGTH_S);
}
