//! Comparing saved results with fresh ones, allowing for another CPU's rounding.

use std::path::{Path, PathBuf};

/// Numbers may differ by this much, plus this share of their size. The first covers a flip of the
/// third decimal in a ledger cell.
const TOLERANCE: (f64, f64) = (1.5e-3, 1e-4);
/// SVG coordinates are whole tenths of a pixel.
const SVG_TOLERANCE: (f64, f64) = (1.5, 0.0);

/// The first difference between two versions of the file at `path`, if there is one.
pub fn difference(path: &str, saved: &[u8], fresh: &[u8]) -> Option<String> {
    let (absolute, relative) = if path.ends_with(".svg") { SVG_TOLERANCE } else { TOLERANCE };
    let [saved, fresh] = [saved, fresh].map(String::from_utf8_lossy);
    if saved.lines().count() != fresh.lines().count() {
        return Some(format!("{} lines, but now {}", saved.lines().count(), fresh.lines().count()));
    }
    let close = |old: &str, new: &str| match (old.parse::<f64>(), new.parse::<f64>()) {
        (Ok(old), Ok(new)) => (old - new).abs() <= absolute + relative * new.abs(),
        _ => false,
    };
    (saved.lines().zip(fresh.lines()).zip(1..)).find_map(|((old, new), line)| {
        let (old, new) = (words(old).chain(["the end"]), words(new).chain(["the end"]));
        let (old, new) = old.zip(new).find(|(old, new)| old != new && !close(old, new))?;
        Some(format!("line {line} has '{old}', but now '{new}'"))
    })
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !(c.is_alphanumeric() || ".-+".contains(c)))
        .map(|word| word.trim_end_matches('.'))
}

/// Every file below `folder`, but for hidden ones.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let paths = entries
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .map(|entry| entry.path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_passes_and_changes_do_not() {
        let differs = |fresh: &str| {
            difference("a.csv", b"pse,0.6512,is 2e-9.\r\n", fresh.as_bytes()).is_some()
        };
        assert!(!differs("pse,0.6513,is 0.\n"));
        assert!(differs("pse,0.66,is 2e-9.\n") && differs("PSE,0.6512,is 2e-9.\n"));
        assert!(differs("pse,0.6512\n") && differs("pse,0.6512,is 2e-9.\nmore\n"));
    }
}
