// Plays whichever stimulus the form describes.
"use strict";

document.querySelector("#preview form").addEventListener("submit", (event) => {
  event.preventDefault();
  const value = (field) => (field.type === "number" ? field.valueAsNumber : field.value);
  const trial = Object.fromEntries([...event.target.elements].map((field) => [field.name, value(field)]));
  const screen = document.querySelector("#preview .screen");
  const pxPerCm = Math.min(96 / 2.54, screen.clientWidth / Display.widthFor(trial, 1));
  Display.play(screen, trial, { pxPerCm, seconds: 1, textured: trial.background !== 0 });
});
