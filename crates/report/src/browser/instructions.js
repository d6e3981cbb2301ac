// What participants read. Edit it freely: nothing else depends on the wording.
"use strict";

/** The paragraphs of instructions and the question, for someone whose first trial is `trial`. */
function wording(study, trial) {
  const told = [];
  if (trial.condition !== "pure-causality") told.push("Think of the squares as blocks that slide without friction.");
  if (trial.masses === "equal") told.push("The two blocks are equally heavy.");
  if (study.textured) told.push("The dotted background may move too.");
  if (study.occluded) told.push("Sometimes a square is hidden for part of the time.");
  if (study.sounds) told.push("Some films have a sound, so please turn your sound on.");

  let question = { text: "Did the left square make the right one move?", no: "It did not", yes: "It did" };
  if (study.task === "mass") {
    question = { text: "Which block is heavier?", yes: "The left one", no: "The right one" };
  } else if (trial.condition === "real-or-random") {
    told.push("Some films show a real collision. In the others, the speeds, the gap and the pause were picked at random.");
    question = { text: "Was that a real collision?", no: "Random", yes: "Real" };
  }
  const paragraphs = [
    "You will see short films in which two squares meet.",
    ...told,
    `After each film, we ask: <b>${question.text}</b> Go by your first impression.`,
    "A few films for practice come first.",
  ];
  return { paragraphs, question };
}
