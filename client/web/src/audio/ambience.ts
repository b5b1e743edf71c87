// The sounds that never stop: wind, rain, rope and cloth. Each is steered by one of the levels.
import type { Levels } from './levels';
import type { Synth } from './synth';

const GLIDE_S = 0.08;

export class Ambience {
  readonly controls: Readonly<Record<keyof Levels, AudioParam>>;
  private readonly names: (keyof Levels)[];
  private readonly bus: GainNode;

  constructor(private readonly synth: Synth) {
    this.bus = synth.gain(0);
    this.bus.connect(synth.output);

    const bed = synth.filter('lowpass', 428);
    const howl = synth.filter('bandpass', 560, 16);
    this.wobble(howl.detune, synth.oscillator('sine', 0.23), 160);
    const patter = synth.noise().connect(synth.filter('highpass', 1400)).connect(synth.filter('lowpass', 6500));
    // Rope sticks and slips: a slow train of clicks that rings a woody resonance.
    const slips = synth.oscillator('sawtooth', 20);
    this.wobble(slips.detune, synth.oscillator('sine', 1.7), 500);
    const creak = slips.connect(synth.filter('bandpass', 820, 9)).connect(synth.gain(4));
    const flaps = synth.oscillator('sawtooth', 6);
    this.wobble(flaps.detune, synth.oscillator('sine', 0.9), 400);
    const cloth = synth.noise().connect(synth.filter('lowpass', 900)).connect(synth.gain(2));
    const splash = synth.filter('bandpass', 950, 2.5);
    this.wobble(splash.detune, synth.oscillator('triangle', 11), 600);
    const shrill = synth
      .noise()
      .connect(synth.filter('bandpass', 5200, 9))
      .connect(synth.gain(4));

    this.controls = {
      bed: this.fader(synth.noise().connect(bed).connect(synth.gain(3))),
      bed_hz: bed.frequency,
      howl: this.fader(synth.noise().connect(howl).connect(synth.gain(14))),
      howl_hz: howl.frequency,
      rain: this.fader(patter.connect(synth.gain(0.5))),
      creak: this.fader(this.pulse(creak, synth.oscillator('sine', 0.8))),
      creak_hz: slips.frequency,
      flog: this.fader(this.pulse(cloth, flaps)),
      flog_hz: flaps.frequency,
      pour: this.fader(synth.noise().connect(splash).connect(synth.gain(2))),
      cicadas: this.fader(this.pulse(shrill, synth.oscillator('sine', 34))),
    };
    this.names = Object.keys(this.controls) as (keyof Levels)[];
  }

  /** Null fades everything out. */
  set(levels: Levels | null): void {
    const now_s = this.synth.context.currentTime;
    this.bus.gain.setTargetAtTime(levels ? 1 : 0, now_s, GLIDE_S);
    if (levels) {
      for (const name of this.names) {
        this.controls[name].setTargetAtTime(levels[name], now_s, GLIDE_S);
      }
    }
  }

  private fader(source: AudioNode): AudioParam {
    const fader = this.synth.gain(0);
    source.connect(fader).connect(this.bus);
    return fader.gain;
  }

  private wobble(param: AudioParam, by: OscillatorNode, depth: number): void {
    by.connect(this.synth.gain(depth)).connect(param);
  }

  /** Inverted, so that a sawtooth gives a sharp attack and a slow decay. */
  private pulse(source: AudioNode, by: OscillatorNode): AudioNode {
    const gate = this.synth.gain(0.5);
    this.wobble(gate.gain, by, -0.5);
    return source.connect(gate);
  }
}
