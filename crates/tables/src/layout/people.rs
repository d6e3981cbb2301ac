//! Whose rows are whose, when each person has a file.

use std::collections::HashSet;
use std::path::Path;

use indexmap::IndexMap;

use crate::{Cell, Group, PARTICIPANT, Table};

/// Returns whether the table comes from several files. If so, a row with no participant takes its
/// file's name: without folder and extension, unless that would make two files one person.
pub fn name_after_files(table: &mut Table) -> bool {
    let files = || (0..table.len()).filter_map(|row| table.origin(row)).map(|from| &*from.file);
    let mut names: IndexMap<&str, Cell> = files().map(|file| (file, Cell::Empty)).collect();
    if names.len() < 2 {
        return false;
    }
    let stem = |file: &str| Path::new(file).file_stem().unwrap_or_default().display().to_string();
    let stems: HashSet<String> = names.keys().map(|file| stem(file)).collect();
    let distinct = stems.len() == names.len();
    for (file, name) in &mut names {
        *name = if distinct { stem(file).into() } else { (*file).into() };
    }
    let given = table.find(PARTICIPANT);
    let name = |(row, file)| {
        let given: Option<&Cell> = given.map(|ids| &ids.cells[row]);
        given.filter(|id| !id.is_blank()).unwrap_or(&names[file]).clone()
    };
    let cells = files().enumerate().map(name).collect();
    let heading = given.map_or(PARTICIPANT, |ids| &ids.heading).to_owned();
    table.overlay(PARTICIPANT, &heading, cells);
    true
}

/// How many of one person's rows were read, and how many of them are not to be kept.
pub fn census(who: &Group, keep: &[bool]) -> String {
    let mut note = format!("read {} row(s)", who.rows.len());
    if !who.key.is_empty() {
        note += &format!(" of participant {}", who.label());
    }
    match who.rows.iter().filter(|&&row| !keep[row]).count() {
        0 => note,
        count => format!("{note}, and left out {count} by --where"),
    }
}
