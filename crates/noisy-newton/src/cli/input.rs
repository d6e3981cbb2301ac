//! From the files and layout flags on the command line to one table.

use std::path::PathBuf;

use clap::Args;
use noisy_newton_tables::{Layout, Table, TableError};

use super::args::assignment;
use super::{Context, Result};

#[derive(Debug, Args)]
pub struct Input {
    /// Tables to read as one: files, folders, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// A TOML file that saves the flags from --column to --right; flags add to it
    #[arg(long, value_name = "FILE")]
    pub layout: Option<PathBuf>,
    /// Read the column NAME from the file's column THEIRS
    #[arg(long, value_name = "NAME=THEIRS", value_parser = assignment)]
    column: Vec<(String, String)>,
    /// Give a column that the files lack one value
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    constant: Vec<(String, String)>,
    /// Keep only the rows with these values; COL!=A,B leaves them out
    #[arg(long = "where", value_name = "COL=A,B")]
    conditions: Vec<String>,
    /// The unit of velocity, gap or delay, such as velocity=px/frame or delay=ms
    #[arg(long, value_name = "QUANTITY=UNIT", value_parser = assignment)]
    unit: Vec<(String, String)>,
    /// The length of a unit that depends on the screen, such as px=0.027
    #[arg(long, value_name = "UNIT=CM", value_parser = length)]
    cm_per: Vec<(String, f64)>,
    /// Frames per second, for the unit frame
    #[arg(long, value_name = "HZ")]
    frame_rate: Option<f64>,
    /// The direction of an unsigned speed: left, right, forward, back, or a column of these
    #[arg(long, value_name = "VELOCITY=WAY", value_parser = assignment)]
    direction: Vec<(String, String)>,
    /// A response that means "a is heavier" or "causal"
    #[arg(long, value_name = "CODE", allow_negative_numbers = true)]
    yes: Vec<String>,
    /// A response that means the opposite
    #[arg(long, value_name = "CODE", allow_negative_numbers = true)]
    no: Vec<String>,
    /// A response that chooses the object on the left of the screen
    #[arg(long, value_name = "CODE", allow_negative_numbers = true)]
    left: Vec<String>,
    /// A response that chooses the object on the right
    #[arg(long, value_name = "CODE", allow_negative_numbers = true)]
    right: Vec<String>,
}

fn length(text: &str) -> std::result::Result<(String, f64), &'static str> {
    let (unit, cm) = assignment(text)?;
    Ok((unit, cm.parse().map_err(|_| "expected a number of cm")?))
}

impl Input {
    pub fn read(&self, context: &Context) -> Result<Table> {
        let (layout, note) = (self.layout()?, |note: &str| context.session.monitor.note(note));
        let given = context.table.take();
        let mut table =
            given.map_or_else(|| noisy_newton_files::read_all(&self.files, note), Ok)?;
        layout.apply(&mut table)?.iter().for_each(|line| note(line));
        Ok(table)
    }

    fn layout(&self) -> Result<Layout> {
        let mut layout = Layout::default();
        if let Some(path) = &self.layout {
            let name = path.display().to_string();
            let text =
                std::fs::read_to_string(path).map_err(|error| TableError::new(&name, error))?;
            layout = Layout::parse(&name, &text)?;
        }
        let constants = self.constant.iter().map(|(name, value)| (name.clone(), (&**value).into()));
        layout.constant.extend(constants);
        layout.column.extend(self.column.clone());
        layout.conditions.extend(self.conditions.clone());
        layout.unit.extend(self.unit.clone());
        layout.cm_per.extend(self.cm_per.clone());
        layout.frame_rate = self.frame_rate.or(layout.frame_rate);
        layout.direction.extend(self.direction.clone());
        layout.yes.extend(self.yes.clone());
        layout.no.extend(self.no.clone());
        layout.left.extend(self.left.clone());
        layout.right.extend(self.right.clone());
        Ok(layout)
    }
}
