//! From paths to tables: files, folders and standard input.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use noisy_newton_tables::{Table, TableError};

use crate::parquet::parse_parquet;
use crate::workbook::parse_workbook;
use crate::{parse_delimited, parse_json};

/// The largest input, in bytes. A table is held in memory whole.
const LARGEST: u64 = 1 << 30;
const DELIMITED: [&str; 2] = ["csv", "tsv"];
const JSON: [&str; 3] = ["json", "jsonl", "ndjson"];
const WORKBOOK: [&str; 2] = ["xlsx", "xlsm"];
const PARQUET: [&str; 2] = ["parquet", "pq"];
/// Tables that cannot be read. In a folder they are refused, since skipping them would lose data.
const UNREADABLE: [&str; 2] = ["xls", "ods"];

fn is_among(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// The file that a path names, and the sheet if it is `BOOK.xlsx#SHEET`.
pub fn split_sheet(path: &Path) -> (&Path, Option<&str>) {
    match path.to_str().and_then(|text| text.rsplit_once('#')) {
        Some((book, sheet)) if is_among(book.as_ref(), &WORKBOOK) => (book.as_ref(), Some(sheet)),
        _ => (path, None),
    }
}

/// Reads one table; `-` is standard input, and `BOOK.xlsx#SHEET` is one sheet.
pub fn read(path: &Path) -> Result<Table, TableError> {
    let piped = path == Path::new("-");
    let name = if piped { "standard input".into() } else { path.display().to_string() };
    let (path, sheet) = split_sheet(path);
    let failed = |error| TableError::new(&name, error);
    let too_large = || TableError::new(&name, "it is larger than the limit of 1 GiB");
    if is_among(path, &UNREADABLE) {
        return Err(TableError::new(name, "this format is not read; save it as xlsx or CSV"));
    }
    let source: Box<dyn Read> = if piped {
        Box::new(std::io::stdin())
    } else if path.metadata().map_err(failed)?.len() > LARGEST {
        return Err(too_large());
    } else {
        Box::new(std::fs::File::open(path).map_err(failed)?)
    };
    let mut bytes = Vec::new();
    if source.take(LARGEST + 1).read_to_end(&mut bytes).map_err(failed)? as u64 > LARGEST {
        return Err(too_large());
    }
    let looks_like_json = matches!(bytes.trim_ascii_start().first(), Some(b'[' | b'{'));
    if is_among(path, &WORKBOOK) {
        parse_workbook(&name, &bytes, sheet)
    } else if is_among(path, &PARQUET) {
        parse_parquet(&name, &bytes)
    } else if is_among(path, &JSON) || (piped && looks_like_json) {
        parse_json(&name, &bytes)
    } else {
        parse_delimited(&name, &bytes)
    }
}

/// Reads files, and the tables directly inside folders, as one table. Tells `note` what it skips.
pub fn read_all(paths: &[PathBuf], note: impl Fn(&str)) -> Result<Table, TableError> {
    let (mut all, mut seen) = (Table::default(), HashSet::new());
    for path in paths {
        for file in if path.is_dir() { tables_in(path, &note)? } else { vec![path.clone()] } {
            if !seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())) {
                return Err(TableError::new(file.display(), "the file is named twice"));
            }
            match read(&file)? {
                table if !table.is_empty() => all.append(table),
                _ if *paths == [file.clone()] => {
                    return Err(TableError::new(file.display(), "there is a header, but no rows"));
                }
                _ => note(&format!("skipped {}, which has no rows", file.display())),
            }
        }
    }
    if all.is_empty() {
        let first = paths.first().map_or(Path::new("the input"), PathBuf::as_path);
        return Err(TableError::new(first.display(), "there is no table with any rows"));
    }
    Ok(all)
}

/// A folder's tables, in order of name. Hidden files and Excel's lock files are passed over.
fn tables_in(folder: &Path, note: impl Fn(&str)) -> Result<Vec<PathBuf>, TableError> {
    let mut paths: Vec<PathBuf> = std::fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .map_err(|error| TableError::new(folder.display(), error))?;
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        !name.starts_with(b".") && !name.starts_with(b"~$")
    });
    paths.sort();
    let extensions = [&DELIMITED[..], &JSON, &WORKBOOK, &PARQUET, &UNREADABLE].concat();
    let (tables, others): (Vec<_>, Vec<_>) =
        paths.into_iter().partition(|path| is_among(path, &extensions));
    if let Some(first) = others.first() {
        let (count, first) = (others.len(), first.display());
        note(&format!("skipped {count} item(s) that are not tables, such as {first}"));
    }
    let mut stems = HashSet::new();
    if let Some(twin) = tables.iter().find(|path| !stems.insert(path.file_stem())) {
        let problem = "the folder has it in two formats, so its trials would count twice; \
                       name the files to read";
        return Err(TableError::new(twin.display(), problem));
    }
    Ok(tables)
}
