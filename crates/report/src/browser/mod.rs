//! A study that runs in a browser, on jsPsych.

use maud::{Markup, PreEscaped, html};
use noisy_newton_observer::{Scene, Task};
use noisy_newton_tables::{self as tables, Cell, PARTICIPANT, Table, TableError};
use serde_json::{Value, json};

const DISPLAY: &str = include_str!("display.js");

/// How far an object may travel on each side of contact, in cm, so that a laptop can show it all.
const LONGEST_PATH: f64 = 11.0;
/// The least and most time on each side of contact, in s.
const SECONDS: [f64; 2] = [0.25, 1.0];

/// What a browser needs to know of a design.
#[derive(Clone, Copy, Debug)]
pub struct BrowserStudy<'a> {
    /// The design's title.
    pub title: &'a str,
    /// The question.
    pub task: Task,
    /// The ends of the rating scale; `None` for a choice between two keys.
    pub scale: Option<[f64; 2]>,
    /// Every participant's trials, in order.
    pub trials: &'a Table,
}

impl BrowserStudy<'_> {
    /// Each file's name and text.
    pub fn files(&self) -> Result<[(&'static str, String); 6], TableError> {
        Ok([
            ("index.html", include_str!("index.html").into()),
            ("package.json", include_str!("package.json").into()),
            ("display.js", DISPLAY.into()),
            ("experiment.js", include_str!("experiment.js").into()),
            ("instructions.js", include_str!("instructions.js").into()),
            ("trials.js", format!("const STUDY = {};\n", self.description()?)),
        ])
    }

    fn description(&self) -> Result<Value, TableError> {
        let (table, scenes) = (self.trials, tables::scenes(self.trials)?);
        if let Some(row) = scenes.iter().position(|scene| scene.velocities.closing_speed() <= 0.0) {
            return Err(TableError::new(
                table.place(row),
                "the objects never meet, so it cannot be shown",
            ));
        }
        let any = |has: fn(&Scene) -> bool| scenes.iter().any(has);
        let speeds = scenes.iter().flat_map(|scene| <[f64; 4]>::from(scene.velocities));
        // One duration for the whole study keeps it from being a cue.
        let seconds = LONGEST_PATH / speeds.fold(0.0, |most: f64, speed| most.max(speed.abs()));
        let columns = table.columns().filter(|column| column.name != PARTICIPANT);
        let value = |cell: &Cell| match cell {
            Cell::Empty => Value::Null,
            Cell::Number(number) => json!(number),
            Cell::Text(text) => cell.number().map_or_else(|| json!(**text), |number| json!(number)),
        };
        let row = |&row: &usize| {
            columns.clone().map(|column| value(&column.cells[row])).collect::<Value>()
        };
        let lists: Vec<Value> = table
            .groups(&[PARTICIPANT])?
            .iter()
            .map(|it| it.rows.iter().map(row).collect())
            .collect();
        Ok(json!({
            "title": self.title,
            "task": self.task.to_string(),
            "scale": self.scale,
            "seconds": seconds.clamp(SECONDS[0], SECONDS[1]),
            "textured": any(|scene| scene.stimulus.background != 0.0),
            "occluded": any(|scene| scene.stimulus.velocities().is_none()),
            "sounds": any(|scene| scene.stimulus.sound),
            "columns": columns.clone().map(|column| &column.name).collect::<Vec<_>>(),
            "lists": lists,
        }))
    }
}

/// A form that plays any stimulus.
pub fn preview() -> Markup {
    let fields = [
        ("u_a", "cm/s", 4.0),
        ("u_b", "cm/s", 0.0),
        ("v_a", "cm/s", 0.0),
        ("v_b", "cm/s", 4.0),
        ("gap", "cm", 0.0),
        ("delay", "s", 0.0),
        ("background", "cm/s", 0.0),
    ];
    html! {
        div #preview {
            form {
                @for (name, unit, value) in fields {
                    label { (name) " (" (unit) ")" input name=(name) type="number" step="any" value=(value) required; }
                }
                label {
                    "occluded"
                    select name="occluded" { @for it in ["none", "initial", "final", "u_a", "u_b", "v_a", "v_b"] { option { (it) } } }
                }
                button { "Play" }
            }
            div.screen {}
        }
        script { (PreEscaped(DISPLAY)) (PreEscaped(include_str!("preview.js"))) }
    }
}
