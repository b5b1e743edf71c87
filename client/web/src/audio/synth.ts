// The few building blocks from which every sound is made.
import { seededRandom } from '../scene/kit/random';

const NOISE_SECONDS = 4;
const SILENT = 0.0001;

/** One note or burst of noise, whose pitch glides and whose gain rises and dies away. */
export interface Voice {
  /** An oscillator's shape, or the filter that noise goes through. */
  shape: 'sine' | 'triangle' | 'square' | 'sawtooth' | 'lowpass' | 'bandpass' | 'highpass';
  from_hz: number;
  to_hz?: number;
  gain: number;
  length_s: number;
  attack_s?: number;
  delay_s?: number;
}

export class Synth {
  readonly output: GainNode;
  private readonly white: AudioBuffer;
  private readonly random = seededRandom('sound');

  constructor(readonly context: BaseAudioContext) {
    this.output = new GainNode(context);
    const { sampleRate } = context;
    this.white = new AudioBuffer({ length: NOISE_SECONDS * sampleRate, sampleRate });
    const samples = this.white.getChannelData(0);
    for (let i = 0; i < samples.length; i++) {
      samples[i] = this.random(-1, 1);
    }
  }

  /** Endless white noise. Each starts somewhere else in the loop, so that two do not add in phase. */
  noise(at_s = 0): AudioBufferSourceNode {
    const source = new AudioBufferSourceNode(this.context, { buffer: this.white, loop: true });
    source.start(at_s, this.random(0, NOISE_SECONDS));
    return source;
  }

  oscillator(type: OscillatorType, frequency: number, at_s = 0): OscillatorNode {
    const source = new OscillatorNode(this.context, { type, frequency });
    source.start(at_s);
    return source;
  }

  filter(type: BiquadFilterType, frequency: number, Q = 0.7): BiquadFilterNode {
    return new BiquadFilterNode(this.context, { type, frequency, Q });
  }

  gain(gain: number): GainNode {
    return new GainNode(this.context, { gain });
  }

  play({ shape, from_hz, to_hz = from_hz, gain, length_s, attack_s = 0.005, delay_s = 0 }: Voice): void {
    const start_s = this.context.currentTime + delay_s;
    const end_s = start_s + length_s;
    let source: AudioScheduledSourceNode;
    let pitched: OscillatorNode | BiquadFilterNode;
    if (shape === 'lowpass' || shape === 'bandpass' || shape === 'highpass') {
      source = this.noise(start_s);
      pitched = this.filter(shape, from_hz, 1.4);
      source.connect(pitched);
    } else {
      source = pitched = this.oscillator(shape, from_hz, start_s);
    }
    pitched.frequency.setValueAtTime(from_hz, start_s).exponentialRampToValueAtTime(to_hz, end_s);
    const envelope = this.gain(0);
    envelope.gain
      .setValueAtTime(0, start_s)
      .linearRampToValueAtTime(Math.max(gain, SILENT), start_s + attack_s)
      .exponentialRampToValueAtTime(SILENT, end_s);
    pitched.connect(envelope).connect(this.output);
    source.onended = () => envelope.disconnect();
    source.stop(end_s);
  }
}
