// The study: who is taking part, the size of their screen, practice, the trials, and saving.
"use strict";

const CARD_CM = 8.56;
const PRACTICE_TRIALS = 4;
const TRIALS_BETWEEN_BREAKS = 60;
/** Longer scales are sliders. */
const MOST_BUTTONS = 11;
const BACKUP = `noisy-newton ${STUDY.title}`;

const jsPsych = initJsPsych();
const session = { rows: [] };
const button = (stimulus, more = {}) => ({ type: jsPsychHtmlButtonResponse, stimulus, choices: ["Continue"], ...more });
const field = (id) => document.getElementById(id);
const continues = (allowed) => { document.querySelector(".jspsych-btn").disabled = !allowed; };

function trialsOf(list) {
  const entries = (row) => STUDY.columns.map((name, n) => [name, row[n]]).filter(([, value]) => value !== null);
  return STUDY.lists[list].map((row) => Object.fromEntries(entries(row)));
}

/** Numbered participants take the lists, and so the groups, in turn. Others get one at random. */
function listOf(participant) {
  const count = STUDY.lists.length;
  return /^\d{1,9}$/.test(participant) ? (Number(participant) + count - 1) % count : Math.floor(Math.random() * count);
}

function download(name, csv) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  link.download = name;
  link.click();
}

function csvOf(rows) {
  const collection = jsPsych.data.get().filter({ none: true });
  rows.forEach((row) => collection.push(row));
  return collection.csv();
}

/** Sessions that were broken off stay in the browser until someone saves them. */
function offerBackups() {
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(BACKUP))) {
    const rows = JSON.parse(localStorage.getItem(key));
    const link = field("backups").appendChild(document.createElement("p")).appendChild(document.createElement("a"));
    link.href = "#";
    link.textContent = `Save the unfinished session of participant ${rows[0].participant}`;
    link.onclick = () => {
      download(`${rows[0].participant}-unfinished.csv`, csvOf(rows));
      localStorage.removeItem(key);
      link.remove();
    };
  }
}

const welcome = button(
  `<p><label>Participant number: <input id="participant" pattern="[A-Za-z0-9][A-Za-z0-9_\\-]*" required></label></p>
   <p>Use letters and digits only.</p><div id="backups"></div>`,
  {
    on_load() {
      const input = field("participant");
      input.value = new URLSearchParams(location.search).get("participant") ?? "";
      input.oninput = () => {
        session.participant = input.value;
        continues(input.validity.valid);
      };
      input.oninput();
      offerBackups();
    },
  },
);

function calibration(widthCm) {
  return button(
    `<p>Hold a bank card against the screen, and move the slider until the box is exactly as wide.</p>
     <p><input id="width" type="range" min="150" max="900" value="324" style="width: 80vw"></p>
     <div id="card" style="margin: auto; aspect-ratio: 8.56 / 5.4; background: #0072b2; border-radius: 4%"></div>
     <p id="advice"></p>`,
    {
      on_load() {
        window.onresize = field("width").oninput = () => {
          field("card").style.width = `${field("width").value}px`;
          session.pxPerCm = field("width").valueAsNumber / CARD_CM;
          session.zoom = devicePixelRatio;
          const fits = widthCm * session.pxPerCm <= innerWidth;
          field("advice").textContent = fits ? "" : `Please make this window at least ${Math.ceil(widthCm)} cm wide.`;
          continues(fits);
        };
        window.onresize();
      },
      on_finish() { window.onresize = null; },
    },
  );
}

/** How many refreshes of the screen got no new frame, taking the usual interval to be the median. */
function timing(frames) {
  const intervals = frames.slice(1).map((time, n) => time - frames[n]).sort((a, b) => a - b);
  const usual = intervals[Math.floor((intervals.length - 1) / 2)];
  return {
    frame_ms: Number(usual.toFixed(2)),
    longest_frame_ms: Number(intervals.at(-1).toFixed(2)),
    dropped_frames: intervals.reduce((sum, interval) => sum + Math.max(0, Math.round(interval / usual) - 1), 0),
  };
}

function film(trial) {
  return {
    type: jsPsychHtmlKeyboardResponse,
    stimulus: '<div id="screen" style="position: fixed; left: 0; right: 0; top: 50%; transform: translateY(-50%)"></div>',
    choices: "NO_KEYS",
    async on_load() {
      // Zooming the page after calibration changes the size of a pixel.
      const pxPerCm = (session.pxPerCm * session.zoom) / devicePixelRatio;
      const frames = await Display.play(field("screen"), trial, { ...STUDY, pxPerCm, audio: session.audio });
      session.shown = { ...timing(frames), px_per_cm: pxPerCm, window_cm: Number((innerWidth / pxPerCm).toFixed(1)) };
      jsPsych.finishTrial();
    },
  };
}

/** The question as a jsPsych trial, and how its response becomes columns of the trial table. */
function answer({ text, yes, no }) {
  if (!STUDY.scale) {
    const [left, right] = STUDY.task === "mass" ? [yes, no] : [no, yes];
    const stimulus = `<p>${text}</p><p><b>F</b>: ${left} &emsp;&emsp; <b>J</b>: ${right}</p>`;
    const columns = (key) => ({ response: Number((key.toLowerCase() === "f") === (left === yes)) });
    return [{ type: jsPsychHtmlKeyboardResponse, stimulus, choices: ["f", "j"] }, columns];
  }
  const [lo, hi] = STUDY.scale;
  const steps = Number.isInteger(lo) && Number.isInteger(hi) && hi - lo >= 2 ? hi - lo : 100;
  const columns = (step) => ({ rating: lo + ((hi - lo) * step) / steps, rating_min: lo, rating_max: hi });
  const stimulus = `<p>${text}</p><p>${lo}: ${no} &emsp;&emsp; ${hi}: ${yes}</p>`;
  if (steps < MOST_BUTTONS) {
    return [button(stimulus, { choices: Array.from({ length: steps + 1 }, (_, step) => String(lo + step)) }), columns];
  }
  const slider = { min: 0, max: steps, slider_start: Math.round(steps / 2), require_movement: true, labels: [no, yes] };
  return [{ type: jsPsychHtmlSliderResponse, stimulus, ...slider }, columns];
}

function timeline() {
  const list = listOf(session.participant);
  const trials = trialsOf(list);
  const { paragraphs, question } = wording(STUDY, trials[0]);
  const [ask, columns] = answer(question);
  const backup = `${BACKUP} ${session.participant} ${Date.now()}`;
  const record = (trial) => (data) => {
    const { participant } = session;
    session.rows.push({ participant, list: list + 1, task: STUDY.task, ...trial, ...columns(data.response), rt_ms: data.rt, ...session.shown });
    try {
      localStorage.setItem(backup, JSON.stringify(session.rows));
    } catch (full) {
      console.warn("The session has no backup:", full);
    }
  };
  const pause = (text) => button(`<p>${text}</p>`, { post_trial_gap: 500 });
  const practice = jsPsych.randomization.sampleWithReplacement(trials, PRACTICE_TRIALS);
  const save = () => download(`${session.participant}.csv`, csvOf(session.rows));
  return [
    calibration(trials.reduce((most, trial) => Math.max(most, Display.widthFor(trial, STUDY.seconds)), 0)),
    pause(paragraphs.join("</p><p>")),
    ...practice.flatMap((trial) => [film(trial), { ...ask, post_trial_gap: 300 }]),
    pause(`That was the practice. There are ${trials.length} films to come.`),
    ...trials.flatMap((trial, done) => [
      ...(done > 0 && done % TRIALS_BETWEEN_BREAKS === 0 ? [pause(`You have seen ${done} of ${trials.length}. Rest if you like.`)] : []),
      film(trial),
      { ...ask, post_trial_gap: 300, on_finish: record(trial) },
    ]),
    button('<p>Thank you. Your answers have been saved as a file. <a id="again" href="#">Save them again</a></p>', {
      choices: ["I have the file"],
      on_load() {
        field("again").onclick = save;
        save();
      },
      on_finish: () => localStorage.removeItem(backup),
    }),
  ];
}

welcome.on_finish = () => {
  // A browser lets a page make sound only after a click.
  session.audio = STUDY.sounds ? new AudioContext() : undefined;
};

function run(trials) {
  // Each run adds its own frame to the page, below whatever is there.
  document.body.replaceChildren();
  return jsPsych.run(trials);
}

// The trials depend on who is taking part, so they are a second run.
run([welcome]).then(() => run(timeline()));
