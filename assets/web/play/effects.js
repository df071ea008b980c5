/** Effects are passing decoration. They live in cells and seconds, and nothing waits for them. */

import { disc, trace } from "../common/pictures.js";

export class Effects {
  constructor() {
    /** @type {{born: number, life: number, place: number[], turn: number, speed: number, colour: string}[]} */
    this.sparks = [];
    /** @type {{born: number, from: number[], to: number[], colour: string} | null} */
    this.beam = null;
  }

  /** @param {number} born @param {number[]} place @param {string[]} colours @param {number} count @param {number} speed @param {number} life */
  burst(born, place, colours, count, speed, life) {
    for (let at = 0; at < count; at++) {
      this.sparks.push({
        born, place, colour: colours[at % colours.length], turn: 7 * Math.random(),
        speed: speed * (0.3 + 0.7 * Math.random()), life: life * (0.6 + 0.4 * Math.random()),
      });
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {import("./camera.js").Camera} camera @param {number} now */
  draw(pen, camera, now) {
    const unit = Math.min(Math.max(camera.size, 22), pen.canvas.height / 14), { beam } = this;
    this.sparks = this.sparks.filter(({ born, life }) => now - born < life);
    for (const { born, life, place, turn, speed, colour } of this.sparks) {
      const [x, y] = camera.toScreen(place), flown = (unit * speed * (1 - Math.exp(3 * (born - now)))) / 3;
      disc(pen, colour, x + flown * Math.cos(turn), y + flown * Math.sin(turn), 0.11 * unit * Math.sqrt(1 - (now - born) / life));
    }
    const left = beam ? 1 - (now - beam.born) / 0.55 : 0;
    if (!beam || left <= 0) return;
    [0.2, 0.12].forEach((share, at) => {
      pen.strokeStyle = at ? beam.colour : "#fff";
      trace(pen, [unit * share * left, ...camera.toScreen(beam.from), ...camera.toScreen(beam.to)]);
      pen.beginPath();
      pen.arc(...camera.toScreen(beam.to), camera.size / 2 + 2 * unit * left * left, 0, 7);
      pen.stroke();
    });
  }
}
