// Plays the program's sounds. A browser allows none before the first key or touch: until then
// sounds are dropped, and music waits.

/** @typedef {{ buffer: AudioBuffer, peak: number }} Sound */
/** @typedef {{ source: AudioBufferSourceNode, fader: GainNode, peak: number, isCutOff: boolean }} Voice */

/** With more sounds than this at once, the oldest give way. */
const MOST_VOICES = 64;
/** The largest sample that comes out. */
const CEILING = 0.98;
/** Over this time a sound fades when it is cut off or resumed. */
const FADE_SECONDS = 0.01;
/** In the browser's storage. */
const MUTED_KEY = "universe-muted";

/** @type {Map<number, Sound>} */
const sounds = new Map();
/** All that is playing or fading, oldest first. @type {Set<Voice>} */
const voices = new Set();
/**
 * While it has a voice, `start` is the time at which it would have begun. `offset` is where it goes on.
 * @type {{ sound: Sound, voice?: Voice, start: number, offset: number, gain: number } | undefined}
 */
let music;
/** Made for the first sound, or in Safari at the first key or touch. `volume` has all voices. @type {{ context: AudioContext, volume: GainNode } | undefined} */
let speaker;
let maySound = false;
let isSoundPaused = false;
let hasWarnedOfSound = false;
/** By the title bar's button, or the program's mute key. */
let isMuted = false;

/** @param {string} cause */
function warnOfNoSound(cause) {
  const warning = `warning: there is no sound (${cause}); the program goes on without it`;
  if (!hasWarnedOfSound) dispatch("log", [], encoder.encode(warning));
  hasWarnedOfSound = true;
}

function openSpeaker() {
  if (speaker || !maySound) return speaker;
  try {
    const context = new AudioContext({ sampleRate: 48000 });
    context.addEventListener("error", () => warnOfNoSound("the sound device has failed"));
    speaker = { context, volume: new GainNode(context, { gain: isMuted ? 0 : 1 }) };
    speaker.volume.connect(context.destination);
  } catch (error) {
    warnOfNoSound(String(error));
  }
  return speaker;
}

/** Turns the volume down at once if all peaks together could clip, and slowly up again. */
function adjustVolume() {
  if (!speaker) return;
  const sum = [...voices].reduce((total, voice) => total + voice.peak, 0);
  const { gain } = speaker.volume;
  const wanted = isMuted ? 0 : Math.min(1, CEILING / sum);
  gain.setTargetAtTime(wanted, speaker.context.currentTime, wanted < gain.value ? 0.0002 : 0.1);
}

function toggleMute() {
  isMuted = !isMuted;
  adjustVolume();
  for (const button of document.querySelectorAll(".mute")) button.ariaPressed = String(isMuted);
  try {
    localStorage.setItem(MUTED_KEY, String(isMuted));
  } catch {
    // Then it lasts until a reload.
  }
}

/** @param {Sound} sound @param {boolean} loop @param {number} offset in seconds */
function startVoice({ buffer, peak }, loop, offset, gain = 1) {
  const opened = openSpeaker();
  if (!opened) return undefined;
  // An iPhone in silent mode mutes any other kind of session.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  const { context, volume } = opened;
  const source = new AudioBufferSourceNode(context, { buffer, loop });
  const fader = new GainNode(context, { gain: offset > 0 ? 0 : gain });
  const voice = { source, fader, peak: peak * gain, isCutOff: false };
  if (offset > 0) fader.gain.setTargetAtTime(gain, context.currentTime, FADE_SECONDS / 5);
  source.connect(fader).connect(volume);
  source.addEventListener("ended", () => {
    fader.disconnect();
    voices.delete(voice);
    adjustVolume();
  });
  voices.add(voice);
  adjustVolume();
  source.start(0, offset);
  return voice;
}

/** @param {Voice} voice */
function cutOff(voice) {
  if (voice.isCutOff) return;
  voice.isCutOff = true;
  const now = voice.source.context.currentTime;
  voice.fader.gain.setTargetAtTime(0, now, FADE_SECONDS / 5);
  voice.source.stop(now + FADE_SECONDS);
}

function continueMusic() {
  if (!music?.gain || music.voice || isSoundPaused) return;
  music.voice = startVoice(music.sound, true, music.offset, music.gain);
  music.start = (speaker?.context.currentTime ?? 0) - music.offset;
}

/** Cuts off the music, and keeps its place. */
function holdMusic() {
  if (!music?.voice) return;
  music.offset = (music.voice.source.context.currentTime - music.start) % music.sound.buffer.duration;
  cutOff(music.voice);
  music.voice = undefined;
}

function silenceAll() {
  holdMusic();
  voices.forEach(cutOff);
}

on("start", () => {
  try {
    isMuted = localStorage.getItem(MUTED_KEY) === "true";
  } catch {
    // The browser forbids storage.
  }
  adjustVolume();
});

on("create-sound", ([id, length, sampleRate]) => {
  document.body.classList.add("has-sound");
  const buffer = new AudioBuffer({ length: Math.max(1, length), sampleRate, numberOfChannels: 2 });
  sounds.set(id, { buffer, peak: 0 });
});

on("samples", ([id, first], bytes) => {
  const sound = sounds.get(id);
  if (!sound) return;
  const samples = new Float32Array(bytes.buffer);
  const channels = [sound.buffer.getChannelData(0), sound.buffer.getChannelData(1)];
  for (let index = 0; index < samples.length; index++) {
    channels[index % 2][first + (index >> 1)] = samples[index];
    sound.peak = Math.max(sound.peak, Math.abs(samples[index]));
  }
});

on("forget-sound", ([id]) => sounds.delete(id));

on("play", ([id]) => {
  const sound = sounds.get(id);
  if (sound) startVoice(sound, false, 0);
  const others = [...voices].filter((voice) => voice !== music?.voice && !voice.isCutOff);
  others.slice(0, -MOST_VOICES).forEach(cutOff);
});

on("music", ([id]) => {
  holdMusic();
  const sound = sounds.get(id);
  music = sound && { sound, start: 0, offset: 0, gain: 0 };
});

on("music-volume", ([gain]) => {
  if (!music) return;
  music.gain = gain;
  if (gain === 0) holdMusic();
  if (music.voice) {
    const { fader } = music.voice;
    fader.gain.setTargetAtTime(gain, fader.context.currentTime, FADE_SECONDS);
    music.voice.peak = music.sound.peak * gain;
    adjustVolume();
  }
  continueMusic();
});

on("toggle-mute", toggleMute);

on("pause-sound", () => {
  isSoundPaused = true;
  silenceAll();
});

on("resume-sound", () => {
  isSoundPaused = false;
  continueMusic();
});

// Each run counts its sounds from the start. The last ones of the run before ring on.
on("main", () => sounds.clear());

on("stop", () => {
  silenceAll();
  music = undefined;
  isSoundPaused = false;
});

// A touch counts only once the finger is lifted.
for (const kind of ["keydown", "pointerdown", "pointerup", "touchend"]) {
  const allowSound = () => {
    maySound = navigator.userActivation?.hasBeenActive ?? true;
    // Safari lets a context start only during the gesture, and a sound comes after it.
    if (navigator.vendor.startsWith("Apple")) openSpeaker();
    speaker?.context.resume().catch((error) => warnOfNoSound(String(error)));
    continueMusic();
  };
  addEventListener(kind, allowSound, { capture: true });
}
