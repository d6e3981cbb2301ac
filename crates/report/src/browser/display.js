// Shows one collision. Positions follow from the time of each frame, so a late frame changes nothing else.
"use strict";

const Display = (() => {
  const SIDE_CM = 1;
  const HEIGHT_CM = 6;
  const TILE_CM = 4;
  // Unevenly placed, so that the background's motion cannot be mistaken for another.
  const DOTS = [[11, 17], [37, 8], [64, 27], [88, 12], [23, 52], [52, 63], [79, 48], [8, 84], [41, 91], [71, 79], [94, 68]];

  /** The objects' sides in cm. Their geometric mean stays the same. */
  function sides(trial) {
    const root = Math.sqrt(trial.size_ratio ?? 1);
    return [SIDE_CM * root, SIDE_CM / root];
  }

  /** The objects' centres in cm, t seconds after a arrives. Through a delay, both move as b did. */
  function centres(trial, t) {
    const { u_a, u_b, v_a, v_b, gap = 0, delay = 0 } = trial;
    const [sideA, sideB] = sides(trial);
    const [before, during, after] = [Math.min(t, 0), Math.min(Math.max(t, 0), delay), Math.max(t - delay, 0)];
    return [
      -(gap + sideA) / 2 + u_a * before + u_b * during + v_a * after,
      (gap + sideB) / 2 + u_b * (before + during) + v_b * after,
    ];
  }

  /** Whether each object is hidden: it is whenever it has an occluded velocity. */
  function hidden(trial, t) {
    const [phase, letter] = t < 0 ? ["initial", "u"] : ["final", "v"];
    const occluded = String(trial.occluded ?? "none").trim().toLowerCase();
    return ["a", "b"].map((object) => occluded === phase || occluded === `${letter}_${object}`);
  }

  /** The width in cm that shows both objects throughout, with so many seconds each side of contact. */
  function widthFor(trial, seconds) {
    const ends = [-seconds, 0, seconds + (trial.delay ?? 0)].flatMap((t) => centres(trial, t));
    return 2 * Math.max(...ends.map(Math.abs)) + Math.max(...sides(trial));
  }

  function element(parent, name, style) {
    const child = parent.appendChild(document.createElement("div"));
    child.className = name;
    Object.assign(child.style, style);
    return child;
  }

  function click(audio) {
    const tone = audio.createOscillator();
    tone.frequency.value = 1000;
    tone.connect(audio.destination);
    tone.start();
    tone.stop(audio.currentTime + 0.01);
  }

  /** Plays a trial inside `parent`, and resolves to the times of its frames in ms. */
  function play(parent, trial, { pxPerCm, seconds, textured, audio }) {
    const px = (cm) => `${cm * pxPerCm}px`;
    const dot = ([x, y]) => `radial-gradient(circle at ${x}% ${y}%, #888 ${px(0.07)}, transparent ${px(0.09)})`;
    parent.replaceChildren();
    const stage = element(parent, "stage", {
      position: "relative", overflow: "hidden", height: px(HEIGHT_CM), backgroundColor: "#000",
      backgroundImage: textured ? DOTS.map(dot).join() : "none", backgroundSize: `${px(TILE_CM)} ${px(TILE_CM)}`,
    });
    const objects = sides(trial).map((side) => element(stage, "object", {
      position: "absolute", left: "50%", top: "50%", width: px(side), height: px(side), margin: px(-side / 2),
      background: "#fff", visibility: "hidden", willChange: "transform",
    }));
    const frames = [];
    let silent = Number(trial.sound ?? 0) === 0;
    return new Promise((resolve) => {
      requestAnimationFrame(function draw(now) {
        frames.push(now);
        const t = (now - frames[0]) / 1000 - seconds;
        const over = t > seconds + (trial.delay ?? 0);
        const [at, unseen] = [centres(trial, t), hidden(trial, t)];
        objects.forEach((object, n) => {
          object.style.transform = `translateX(${px(at[n])})`;
          object.style.visibility = over || unseen[n] ? "hidden" : "visible";
        });
        stage.style.backgroundPositionX = px((trial.background ?? 0) * t);
        if (t >= 0 && !silent) {
          click(audio);
          silent = true;
        }
        if (over) resolve(frames);
        else requestAnimationFrame(draw);
      });
    });
  }

  return { play, widthFor };
})();
